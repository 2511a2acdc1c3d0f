import type { FunctionTool } from "@openai/agents";
import { readArgs, writeJson } from "@/lib/contract/exact-json";
import { type Call, observationOf, type Sayso } from "../sayso";
import { type AdapterOptions, askOf, runForModel } from "./model-call";

// biome-ignore lint/suspicious/noExplicitAny: the SDK's own way to name a tool of any context and parameters
type AnyTool = FunctionTool<any, any, any>;

function guardTool(sayso: Sayso, tool: AnyTool, { suspend }: AdapterOptions): AnyTool {
  if (tool.type !== "function")
    throw new Error(
      `${tool.name} is not a function tool, so Sayso cannot stand before it. Pass it beside the guarded tools.`,
    );
  const callOf = (args: object, callId?: string): Call => ({
    tool: tool.name,
    args,
    callId,
    description: tool.description,
    schema: tool.parameters,
  });
  return {
    ...tool,
    needsApproval: async (context, input, callId) =>
      (suspend && (await askOf(sayso, callOf(input as object, callId))) !== null) ||
      tool.needsApproval(context, input, callId),
    async invoke(context, input, details) {
      const call = {
        ...callOf(readArgs(input), details?.toolCall?.callId),
        signal: details?.signal ?? sayso.options.signal,
      };
      // Without `details` after an edit: the SDK may have put the original arguments there, already parsed.
      const handled = await runForModel(sayso, call, (edited) =>
        edited
          ? tool.invoke(context, writeJson(edited), { signal: details?.signal })
          : tool.invoke(context, input, details),
      );
      if (!handled.ran) return handled.message;
      return handled.notice ? `${handled.notice}\n${observationOf(handled.result)}` : handled.result;
    },
  };
}

/** The same function tools for OpenAI Agents, each of which runs only on Sayso's grant. */
export function guardTools<Tool extends AnyTool>(sayso: Sayso, tools: Tool[], options: AdapterOptions = {}): Tool[] {
  return tools.map((tool) => guardTool(sayso, tool, options) as Tool);
}
