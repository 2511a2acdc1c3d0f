import { generateText, jsonSchema, stepCountIs, tool } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { Sayso } from "@/lib/client";
import { guardTools } from "@/lib/client/adapters/ai-sdk";
import { REFUND, recordingRefund } from "../support/refund";
import { inAnotherProcess } from "./elsewhere";

const partsOf = (messages, type) => messages.flatMap(({ content }) => content).filter((part) => part.type === type);

/** Runs a model that makes each turn's calls, and then ends. `told` is every tool result that it was given. */
export async function generate(tools, messages, ...turns) {
  let results = [];
  const model = new MockLanguageModelV3({
    async doGenerate({ prompt }) {
      results = partsOf(prompt, "tool-result");
      const calls = turns.shift()?.map(({ id, args }) => ({
        type: "tool-call",
        toolCallId: id,
        toolName: REFUND.name,
        input: JSON.stringify(args),
      }));
      return {
        content: calls ?? [{ type: "text", text: "Done." }],
        finishReason: { unified: calls ? "tool-calls" : "stop" },
        usage: { inputTokens: {}, outputTokens: {} },
        warnings: [],
      };
    },
  });
  const { response } = await generateText({ model, tools, messages, stopWhen: stepCountIs(5) });
  return { messages: [...messages, ...response.messages], results };
}

const told = (calls, { results }) =>
  calls.map(({ id }) => results.find(({ toolCallId }) => toolCallId === id)?.output.value);

export const driver = {
  name: "the Vercel AI SDK",
  resumeElsewhere: inAnotherProcess("ai-sdk"),
  start({ task, suspend, ...settings }) {
    const ran = [];
    const refund = tool({
      description: REFUND.description,
      inputSchema: jsonSchema(REFUND.schema),
      execute: recordingRefund(ran),
    });
    const tools = guardTools(new Sayso(settings), { refund }, { suspend });
    const asked = [{ role: "user", content: task }];
    return {
      ran: () => ran,
      turn: async (calls) => told(calls, await generate(tools, asked, calls)),
      suspend: async (calls) => JSON.stringify((await generate(tools, asked, calls)).messages),
      async resume(saved, calls) {
        const messages = JSON.parse(saved);
        const content = partsOf(messages, "tool-approval-request").map(({ approvalId }) => ({
          type: "tool-approval-response",
          approvalId,
          approved: true,
        }));
        return told(calls, await generate(tools, [...messages, { role: "tool", content }]));
      },
    };
  },
};
