// SAYSO_KEY=… node examples/ai-sdk.js
import { generateText, stepCountIs, tool } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { guardTools } from "sayso/ai-sdk";
import { Sayso } from "sayso/client";
import { z } from "zod";

// A scripted model, so that the example needs no account. Put your own in its place.
const model = new MockLanguageModelV3({
  async doGenerate({ prompt }) {
    const { output } = prompt.at(-1).content[0];
    const call = { type: "tool-call", toolCallId: "call_1", toolName: "refund", input: '{"order":1009,"amount":600}' };
    return {
      content: [output ? { type: "text", text: output.value } : call],
      finishReason: { unified: output ? "stop" : "tool-calls" },
      usage: { inputTokens: {}, outputTokens: {} },
      warnings: [],
    };
  },
});

const refund = tool({
  description: "Sends money back to the customer's card.",
  inputSchema: z.object({ order: z.int(), amount: z.number() }),
  execute: ({ order, amount }) => `Refunded ${amount} on order ${order}.`,
});

const sayso = new Sayso({ service: "billing", onAsk: ({ url }) => console.log(`Waiting for a reviewer: ${url}`) });
const { text } = await generateText({
  model,
  tools: guardTools(sayso.run(), { refund }),
  prompt: "Look into the duplicate charge on order 1009.",
  stopWhen: stepCountIs(5),
});
console.log(text);
