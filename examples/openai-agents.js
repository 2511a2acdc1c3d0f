// SAYSO_KEY=… node examples/openai-agents.js
import { Agent, run, setTracingDisabled, tool } from "@openai/agents";
import { assistantMessage, functionCall, modelResponder, ScriptedModel } from "@openai/agents/testing";
import { Sayso } from "sayso/client";
import { guardTools } from "sayso/openai-agents";
import { z } from "zod";

// A scripted model, so that the example needs no account. Put your own in its place.
setTracingDisabled(true);
const model = new ScriptedModel([
  [functionCall("refund", { order: 1009, amount: 600 }, { callId: "call_1" })],
  modelResponder(({ request }) => [assistantMessage(request.input.at(-1).output.text)]),
]);

const refund = tool({
  name: "refund",
  description: "Sends money back to the customer's card.",
  parameters: z.object({ order: z.int(), amount: z.number() }),
  execute: ({ order, amount }) => `Refunded ${amount} on order ${order}.`,
});

const task = "Look into the duplicate charge on order 1009.";
const sayso = new Sayso({ service: "billing", onAsk: ({ url }) => console.log(`Waiting for a reviewer: ${url}`) });
const agent = new Agent({ name: "Support", model, tools: guardTools(sayso.run({ task }), [refund]) });

console.log((await run(agent, task)).finalOutput);
