import { type FunctionTool, invokeFunctionTool } from "@openai/agents";
import { type JsonObject, leavesOf } from "@/lib/domain/json";
import { NotRunError } from "../errors";
import { type Call, observationOf, type Sayso } from "../sayso";
import { type AdapterOptions, askOf, checkOptions, editNotApplied, runForModel } from "./model-call";

/** How the SDK words an error that it caught in a tool. */
const CAUGHT_ERROR = /^An error occurred while running the tool/;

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
    // The time limit is for the tool, not for the reviewer: `invokeFunctionTool` starts it.
    timeoutMs: undefined,
    async invoke(runContext, input, details) {
      const run = (edited: JsonObject | null): Promise<unknown> => {
        if (!edited) return invokeFunctionTool({ tool, runContext, input, details });
        // The SDK's parser would round it.
        if (leavesOf(edited).some(({ value }) => typeof value === "bigint")) throw editNotApplied(tool.name);
        const text = JSON.stringify(edited);
        const toolCall = details?.toolCall && { ...details.toolCall, arguments: text };
        return invokeFunctionTool({ tool, runContext, input: text, details: { ...details, toolCall } });
      };
      const call = { ...callOf(JSON.parse(input), details?.toolCall?.callId), signal: details?.signal };
      const handled = await runForModel(sayso, call, run, {
        failed: (result) => typeof result === "string" && CAUGHT_ERROR.test(result),
      }).catch((error: unknown) => {
        if (error instanceof NotRunError) return { ran: false as const, message: error.message };
        throw error;
      });
      if (!tool.outputSchema) {
        if (!handled.ran) return handled.message;
        return handled.notice ? `${handled.notice}\n${observationOf(handled.result)}` : handled.result;
      }
      // Such a tool cannot answer in words. As with its own errors, its `errorFunction` answers, or the run ends.
      if (handled.ran) return handled.result;
      const error = new NotRunError(handled.message, null);
      if (tool.errorFunction) return tool.errorFunction(runContext, error, details);
      throw error;
    },
  };
}

/** The same function tools for OpenAI Agents, each of which runs only on Sayso's grant. */
export function guardTools<Tool extends AnyTool>(sayso: Sayso, tools: Tool[], options: AdapterOptions = {}): Tool[] {
  checkOptions(sayso, options);
  return tools.map((tool) => guardTool(sayso, tool, options) as Tool);
}
