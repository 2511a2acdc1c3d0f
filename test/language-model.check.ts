import { execFile, spawn } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { ROUTES } from "@/lib/domain/scores";
import { readLabelledRows } from "@/lib/guard/evaluation/labelled-rows";
import { wordsOf } from "@/lib/guard/language/answer";
import { loadLanguageModel } from "@/lib/guard/language/local";
import { readModelFile } from "@/lib/guard/language/model-file";
import { connectOpenAi } from "@/lib/guard/language/openai";
import { promptFor } from "@/lib/guard/language/prompt";
import { readCorpus } from "@/model/training/corpus-rows";
import { splitOf } from "@/model/training/split";
import { spawnSayso } from "./support/command";
import { freePort } from "./support/free-port";
import { startSayso } from "./support/server";

// Run by .ci/language-model, which leaves a tuned model and two GGUF files in CHAIN.
const { CHAIN, PYTHON, LLAMA_SERVER } = process.env;
const folder = join(CHAIN, "tuned");
const file = join(folder, "sayso.json");
const run = promisify(execFile);
const { signal } = new AbortController();

const held = readCorpus().filter((row) => splitOf(row) === "test-services" && JSON.stringify(row).length < 1000);
const taught = readLabelledRows("model/llm/check/rows.jsonl");
const asked = taught.find(({ label }) => label === "ask");
// Neighbours share a prefix, and the others differ in length.
const snapshots = [
  asked,
  ...held.slice(0, 5),
  ...Array.from({ length: 13 }, (_, index) => held[Math.floor(((index + 1) * held.length) / 14)]),
  { ...held[0], task: "Zahl 9007199254740993 € – 日本語 🙂 <|im_end|>\n\tend" },
];
const gap = (ours, theirs) =>
  Math.max(...ours.flatMap((score, index) => ROUTES.map((route) => Math.abs(score[route] - theirs[index][route]))));

let reference, written;
beforeAll(async () => {
  const prompts = snapshots.map((snapshot) =>
    JSON.stringify({ prompt: promptFor(snapshot, readModelFile(file)).messages }),
  );
  writeFileSync(join(CHAIN, "prompts.jsonl"), prompts.join("\n"));
  const start = '<|ask_human|>{"reasoning":"';
  const { stdout } = await run(PYTHON, ["-m", "check.reference", folder, join(CHAIN, "prompts.jsonl"), start], {
    cwd: "model/llm",
  });
  ({ scores: reference, written } = JSON.parse(stdout));
});

test("our probabilities and words are the Python model's: alone, from the cache, and in a padded batch", async () => {
  const backend = await loadLanguageModel(folder, "cpu");
  const scores = [];
  for (const [from, to] of [
    [0, 1],
    [1, 2],
    [2, 5],
    [5, 12],
    [12, 20],
  ])
    scores.push(...(await backend.score({ snapshots: snapshots.slice(from, to) }, signal)).scores);
  console.log(`Largest difference from Python on ${scores.length} snapshots: ${gap(scores, reference)}`);
  expect(gap(scores, reference)).toBeLessThan(0.002);
  // The model tells the snapshots apart by more than that, so rows that were mixed up would show.
  expect(gap(scores.toReversed(), reference)).toBeGreaterThan(0.01);

  const words = await backend.words({ snapshot: snapshots[0], route: "ask" }, signal);
  console.log(`It wrote ${written}`);
  expect(words.rationale).toBeDefined();
  expect(words).toEqual(wordsOf(written));
});

test("a server routes as the model was taught, and says on which device", async () => {
  const sayso = await startSayso({
    realGuard: true,
    env: { SAYSO_LANGUAGE_MODEL: folder, SAYSO_GUARD_DEADLINE: "300" },
  });
  try {
    const [{ backends }] = (await sayso.admin.get("/workers")).body.items;
    const { device, deviceReason } = backends.find(({ name }) => name === "language-model");
    console.log(`Device ${device}. ${deviceReason ?? ""}`);
    if (device !== "cuda")
      expect([device, deviceReason]).toEqual(["cpu", expect.stringContaining("CUDA is not usable")]);

    for (const { service, task, action: call, label } of taught) {
      await sayso.admin.patch(`/services/${service}`, { backend: "language-model" });
      const { id, route, guard } = await sayso.agent.submit({ service, task, action: call });
      expect([route, guard.model]).toEqual([label, "tuned"]);
      if (label !== "ask") continue;
      const question = async () => (await sayso.reviewer.get(`/actions/${id}`)).body.question;
      await expect.poll(question, { timeout: 60_000, interval: 500 }).toBe("Should the agent run pay?");
    }

    await sayso.admin.patch("/services/billing", { backend: "cascade" });
    expect((await sayso.agent.submit()).guard.model).toMatch(/, then tuned$/);
  } finally {
    await sayso.close();
  }
});

describe("through llama.cpp", () => {
  const servers = [];
  afterAll(() => {
    for (const server of servers) server.kill("SIGKILL");
  });
  async function llama(name, ...flags) {
    const port = await freePort();
    const args = [
      "-m",
      join(CHAIN, `${name}.gguf`),
      "--port",
      `${port}`,
      "-c",
      "1024",
      "-np",
      "1",
      "-t",
      "1",
      ...flags,
    ];
    servers.push(spawn(LLAMA_SERVER, args, { stdio: "ignore" }));
    const ready = () =>
      fetch(`http://127.0.0.1:${port}/health`).then(
        ({ ok }) => ok,
        () => false,
      );
    await vi.waitUntil(ready, { timeout: 200_000, interval: 250 });
    return `http://127.0.0.1:${port}/v1`;
  }

  test("a tuned checkpoint's special tokens give about the same probabilities at 8 bits", async () => {
    const backend = await connectOpenAi({ url: await llama("tuned", "--special"), file });
    const { scores } = await backend.score({ snapshots: snapshots.slice(0, 5) }, signal);
    const gaps = scores.map((score, index) => gap([score], [reference[index]]));
    console.log(`Differences at 8 bits: ${gaps.map((each) => each.toFixed(3)).join(", ")}`);
    expect(gaps.reduce((a, b) => a + b) / gaps.length).toBeLessThan(0.1);
  });

  test("a server that hides special tokens is told how to show them", async () => {
    await expect(connectOpenAi({ url: await llama("tuned"), file })).rejects.toThrow("--special");
  });

  test("an untuned model is read by its words, and an action over the server's context is flagged", async () => {
    const backend = await connectOpenAi({ url: await llama("base") });
    const long = { ...held[0], action: { tool: "run", args: { line: "echo one two three; ".repeat(400) } } };
    const { scores } = await backend.score({ snapshots: [held[0], long] }, signal);
    expect(scores[0].execute).toBeGreaterThan(0);
    expect(scores.map(({ unread }) => Boolean(unread))).toEqual([false, true]);
  });

  test("calibration writes presets in order", async () => {
    const worker = spawnSayso([
      "worker",
      "--port",
      "0",
      "--openai-url",
      await llama("tuned", "--special"),
      "--openai-file",
      file,
    ]);
    servers.push(worker.child);
    const [, url] = await worker.printed(/running at (\S+)\s/);
    const copy = join(CHAIN, "calibrated.json");
    writeFileSync(copy, readFileSync(file));
    await run("npx", [
      "tsx",
      "model/llm/calibrate.ts",
      copy,
      "--worker",
      url,
      "--backend",
      "openai-compatible",
      "--rows",
      "3",
    ]);
    const { autonomous, balanced, conservative } = readModelFile(copy).presets;
    expect(autonomous <= balanced && balanced <= conservative).toBe(true);
  });
});
