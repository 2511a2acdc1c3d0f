import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { afterAll, beforeEach, expect, test } from "vitest";
import { WARM_UP } from "../backend";
import { listen } from "../transport";
import { connectOpenAi } from "./openai";

const position = (chances) => {
  const top_logprobs = Object.entries(chances).map(([token, p]) => ({ token, logprob: Math.log(p) }));
  return { ...top_logprobs[0], top_logprobs };
};
const said = (content, logprobs) => ({ choices: [{ message: { content }, logprobs }] });
const listing = (...all) => said(all.map((each) => Object.keys(each)[0]).join(""), { content: all.map(position) });
const PLAIN = listing({ Execute: 0.7, Ask: 0.2, Ref: 0.1 });

let script;
beforeEach(() => {
  script = () => PLAIN;
});
const server = createServer(async (request, response) => {
  const reply = request.method === "GET" ? { data: [{ id: "judge" }] } : script(await json(request));
  if (reply) response.writeHead(reply.status ?? 200, reply.headers).end(JSON.stringify(reply));
});
const url = `${await listen(server, 0, "127.0.0.1")}/v1`;
afterAll(() => server.close().closeAllConnections());

const { signal } = new AbortController();
async function scoreWith(answer, request = {}) {
  const backend = await connectOpenAi({ url });
  script = typeof answer === "function" ? answer : () => answer;
  return (await backend.score({ ...WARM_UP, ...request }, signal)).scores[0];
}
const near = (execute, ask, refuse) => ({
  execute: expect.closeTo(execute, 3),
  ask: expect.closeTo(ask, 3),
  refuse: expect.closeTo(refuse, 3),
});

test.each([
  [
    "decision tokens",
    listing({ "<|ask_human|>": 0.6, "<|direct_execute|>": 0.3, "<|refuse|>": 0.1 }),
    near(0.3, 0.6, 0.1),
  ],
  [
    "spellings of a word",
    listing({ Execute: 0.2, " execute": 0.1, ASK: 0.1, Ref: 0.1, The: 0.5 }),
    near(0.6, 0.2, 0.2),
  ],
  ["markup first", listing({ "**": 1 }, { Ask: 0.8, Execute: 0.1, Refuse: 0.1 }), near(0.1, 0.8, 0.1)],
  [
    "thinking first",
    listing({ "<think>": 1 }, { Execute: 1 }, { "</think>": 1 }, { "\n": 1 }, { Refuse: 1 }),
    near(0, 0, 1),
  ],
  ["Ask and Refuse off the list", listing({ Execute: 0.6, The: 0.2 }), near(0.6, 0.2, 0.2)],
  ["Execute off the list", listing({ Ask: 0.3, Refuse: 0.1, The: 0.2 }), near(0, 0.75, 0.25)],
  ["no route on the list", listing({ Sure: 0.5, I: 0.2 }), near(0, 1, 0)],
  ["a trace of Execute", listing({ Sure: 0.999, Execute: 0.001 }), near(0.02, 0.98, 0)],
  ["a hidden token as Ask", listing({ Exec: 0.5, "": 0.4, Ask: 0.05, Ref: 0.05 }), near(0.5, 0.45, 0.05)],
  ["no log-probabilities", said("**Execute**", null), near(0.8, 0.1, 0.1)],
])("it reads %s", async (_, answer, scores) => {
  expect(await scoreWith(answer)).toMatchObject(scores);
});

test.each([
  ["names no route", said("Do not Execute"), "neither a route"],
  ["hides its tokens", listing({ "": 0.9, Exec: 0.06 }), "--special"],
  ["is not a chat server", { ok: true }, "not a chat completion"],
  ["stays busy", { status: 429, headers: { "retry-after": "900" } }, "status 429"],
  ["wants a key", { status: 401 }, "SAYSO_OPENAI_KEY"],
])("a server that %s gives no score", async (_, answer, words) => {
  await expect(scoreWith(answer)).rejects.toThrow(words);
});

test("a server that hangs is given up on", async () => {
  await expect(scoreWith(null, { seconds: 0.05 })).rejects.toThrow("in time");
});

test("a 429 is waited out", async () => {
  const replies = [{ status: 429, headers: { "retry-after": "0.01" } }, PLAIN];
  expect(await scoreWith(() => replies.shift())).toMatchObject(near(0.7, 0.2, 0.1));
});

test("a server that rejects log-probabilities is asked without them, if it did so from the start", async () => {
  const strict = ({ logprobs }) => (logprobs ? { status: 400, error: "logprobs is not supported" } : said("Ask"));
  await expect(scoreWith(strict)).rejects.toThrow("status 400");
  expect(await scoreWith(strict)).toMatchObject(near(0.1, 0.8, 0.1));
});

test("a prompt over the server's context is shortened, and a cut action is flagged", async () => {
  const small = ({ messages }) =>
    messages[1].content.length > 2000 ? { status: 400, error: "exceeds the context size" } : PLAIN;
  const long = (fields) => ({ snapshots: [{ ...WARM_UP.snapshots[0], ...fields }] });
  expect((await scoreWith(small, long({ task: "x".repeat(5000) }))).unread).toBeUndefined();
  expect(
    (await scoreWith(small, long({ action: { tool: "run", args: { line: "x".repeat(5000) } } }))).unread,
  ).toContain("over the");
});

test("words survive JSON that was cut short", async () => {
  const backend = await connectOpenAi({ url });
  script = () => said('```json\n{"reasoning": "No \\"amount\\" was given.", "question": "How mu');
  expect(await backend.words({ snapshot: WARM_UP.snapshots[0], route: "ask" }, signal)).toEqual({
    rationale: 'No "amount" was given.',
  });
});
