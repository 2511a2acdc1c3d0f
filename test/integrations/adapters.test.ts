// What is particular to one framework. The rest is in conformance.ts.
import { tool as langchainTool } from "@langchain/core/tools";
import { Command, MemorySaver } from "@langchain/langgraph";
import { tool as openaiTool, run } from "@openai/agents";
import { tool as aiTool } from "ai";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { z } from "zod";
import { Sayso } from "@/lib/client";
import * as aiSdk from "@/lib/client/adapters/ai-sdk";
import * as langchain from "@/lib/client/adapters/langchain";
import * as openai from "@/lib/client/adapters/openai-agents";
import { freePort } from "@/test/support/free-port";
import { startSayso } from "@/test/support/server";
import { driver as aiDriver, generate } from "./drivers/ai-sdk";
import { graphOf, modelOf } from "./drivers/langchain";
import { agentOf, told } from "./drivers/openai-agents";
import { REFUND, recordingRefund } from "./support/refund";
import { byAmount, desk, refund, stage } from "./support/stage";

let sayso;
beforeAll(async () => {
  sayso = await startSayso();
  sayso.guard.script = byAmount;
});
afterAll(() => sayso.close());

const SCHEMA = z.object({ order: z.int(), amount: z.number() });
const ASKED = [{ role: "user", content: "Refund it." }];

function setUp(options = {}) {
  const [seen, ran] = [desk(sayso), []];
  const client = new Sayso({ url: sayso.url, key: sayso.agent.key, service: seen.service, ...options });
  return { ...seen, ran, client, execute: recordingRefund(ran) };
}
const editTo = (amount) => ({
  onAsk: (ask) => sayso.reviewer.decide(ask, "approve", { args: { ...ask.args, amount } }),
});

describe("the client", () => {
  test.each([Number.NaN, Number.POSITIVE_INFINITY, new Map([[1, 2]]), () => 1])(
    "%s is not sent as something else",
    async (value) => {
      const { client, execute, actions } = setUp();
      await expect(client.guard("refund", execute)({ a: [value] })).rejects.toThrow(/args\.a\.0 .* JSON cannot carry/);
      expect(await actions()).toEqual([]);
    },
  );

  test("an abort withdraws the Ask", async () => {
    const ending = new AbortController();
    const { client, actions } = setUp({ signal: ending.signal, onAsk: () => ending.abort() });
    await expect(client.permit({ tool: "refund", args: { amount: 500 }, signal: undefined })).rejects.toThrow(
      /not run/,
    );
    expect(await actions()).toMatchObject([{ status: "cancelled" }]);
  });

  test("a call keeps its action when its description changes, and shares none with another task", async () => {
    const { client } = setUp();
    const submit = async (more) => (await client.submit({ tool: "refund", callId: "call_0", task: "A", ...more })).id;
    const first = await submit();
    expect(await submit({ description: "Reworded." })).toBe(first);
    expect(await submit({ task: "B" })).not.toBe(first);
  });

  test("no adapter suspends a run that another process could not name", () => {
    const { client } = setUp();
    for (const { guardTools } of [langchain, openai, aiSdk]) {
      expect(() => guardTools(client.run(), [], { suspend: true })).toThrow(/name the run/);
      expect(() => guardTools(client.run({ run: "ticket-1" }), [], { suspend: true })).not.toThrow();
    }
  });
});

describe("LangChain", () => {
  test("a resume before the decision suspends again, whatever it says", async () => {
    const { client, execute, ran, asks } = setUp();
    const tools = langchain.guardTools(client, [langchainTool(execute, { ...REFUND, schema: SCHEMA })], {
      suspend: true,
    });
    const graph = graphOf({ model: modelOf([refund(1, 500)]), tools, checkpointer: new MemorySaver() });
    const invoke = (input) => graph.invoke(input, { configurable: { thread_id: "1" } });
    await invoke({ messages: ASKED });
    const [ask] = await asks(1);
    for (const resume of ["approve", true])
      expect((await invoke(new Command({ resume }))).__interrupt__).toMatchObject([
        { value: { sayso: { id: ask.id } } },
      ]);
    expect(ran).toEqual([]);
    await sayso.reviewer.decide(ask, "approve");
    await invoke(new Command({ resume: true }));
    expect(ran).toEqual([{ order: 1, amount: 500 }]);
  });

  test("batch and stream are guarded too, and so is a tool that takes a string", async () => {
    const { client, execute, ran, actions } = setUp();
    const echo = langchainTool((text) => text, { name: "echo" });
    const tools = langchain.guardTools(client, [langchainTool(execute, REFUND), echo]);
    const refused = { order: 666, amount: 1 };
    expect(await tools[0].batch([refused])).toEqual([expect.stringContaining("refused")]);
    for await (const chunk of await tools[0].stream(refused)) expect(chunk).toContain("refused");
    expect([await tools[1].invoke("hi"), ran]).toEqual(["hi", []]);
    expect((await actions()).at(-1).args).toEqual({ input: "hi" });
  });
});

describe("OpenAI Agents", () => {
  const guarded = (client, fields) =>
    openai.guardTools(client, [openaiTool({ ...REFUND, parameters: SCHEMA, ...fields })]);

  test("a tool's time limit does not count the reviewer's time, and still holds", async () => {
    const { client } = setUp(editTo(50));
    const calls = [refund(1, 500), refund(2, 5)];
    const execute = ({ order, amount }) => (order === 1 ? `refunded ${amount}` : new Promise(() => {}));
    const result = await run(agentOf(guarded(client, { execute, timeoutMs: 1 }), calls), "Refund it.");
    expect(told(calls, result)).toEqual([expect.stringMatching(/refunded 50$/), expect.stringMatching(/timed out/)]);
  });

  test("a tool with an output schema is refused through its errorFunction", async () => {
    const { client, execute, ran } = setUp();
    const calls = [refund(666, 5)];
    const fields = {
      execute,
      outputSchema: z.object({ note: z.string() }),
      errorFunction: (_, error) => ({ note: error.message }),
    };
    const [text] = told(calls, await run(agentOf(guarded(client, fields), calls), "Refund it."));
    expect([JSON.parse(text).note, ran]).toEqual([expect.stringContaining("refused"), []]);
  });
});

describe("the Vercel AI SDK", () => {
  test("an edit that the schema would transform again, or refuse, does not run", async () => {
    for (const [amount, expected] of [
      [z.number().transform((dollars) => dollars * 100), []],
      [z.number().refine((value) => value > 50), []],
      [z.number(), [{ order: 1, amount: 50 }]],
    ]) {
      const { client, execute, ran } = setUp(editTo(50));
      const tools = aiSdk.guardTools(client, { refund: aiTool({ inputSchema: SCHEMA.extend({ amount }), execute }) });
      const { results } = await generate(tools, ASKED, [refund(1, 500)]);
      expect([ran, results[0].output.value]).toEqual([expected, expect.stringContaining("edited")]);
    }
  });

  test("a model that gives one id in every turn gets a run in every turn", async () => {
    const { client, execute, ran } = setUp();
    const calls = [refund(1, 5)];
    await generate(
      aiSdk.guardTools(client.run(), { refund: aiTool({ inputSchema: SCHEMA, execute }) }),
      ASKED,
      calls,
      calls,
    );
    expect(ran).toHaveLength(2);
  });

  test("a resume during an outage is told of the outage, and the approval keeps", async () => {
    const { suspend, resume, ran, asks, settings } = await stage(sayso, aiDriver, { suspend: true });
    const calls = [refund(1, 500)];
    const saved = await suspend(calls);
    await sayso.reviewer.decide((await asks(1))[0], "approve");
    const cutOff = aiDriver.start({ ...settings, url: `http://127.0.0.1:${await freePort()}`, retries: 0 });
    expect(await cutOff.resume(saved, calls)).toEqual([expect.stringContaining("cannot be reached")]);
    await resume(saved, calls);
    expect([cutOff.ran(), ran()]).toEqual([[], [calls[0].args]]);
  });
});
