import { type BaseMessage, ToolMessage } from "@langchain/core/messages";
import type { StructuredToolInterface, ToolRunnableConfig } from "@langchain/core/tools";
import { toJsonSchema } from "@langchain/core/utils/json_schema";
import type { Action } from "@/lib/contract/actions";
import { isJsonObject } from "@/lib/domain/json";
import type { Call, Sayso } from "../sayso";
import { type AdapterOptions, askOf, checkOptions, runForModel, taskOf } from "./model-call";

/** What a tool node passes to a tool. */
type Config = ToolRunnableConfig & { state?: { messages?: BaseMessage[] } };

function callOf(
  sayso: Sayso,
  tool: StructuredToolInterface,
  input: unknown,
  { toolCall, configurable, state, signal }: Config,
): Call {
  const said = (state?.messages ?? []).filter(({ type }) => type === "human").map(({ content }) => content);
  return {
    tool: tool.name,
    args: isJsonObject(input) ? input : { input },
    callId: toolCall?.id,
    description: tool.description,
    schema: toJsonSchema(tool.schema),
    run: sayso.options.run ?? configurable?.thread_id?.toString(),
    task: sayso.options.task ?? taskOf(said),
    signal,
  };
}

function withNotice(result: unknown, notice: string): unknown {
  if (!ToolMessage.isInstance(result)) return typeof result === "string" ? `${notice}\n${result}` : result;
  const { content, artifact, tool_call_id, name, status } = result;
  return new ToolMessage({
    tool_call_id,
    name,
    status,
    artifact,
    content: typeof content === "string" ? `${notice}\n${content}` : [{ type: "text", text: notice }, ...content],
  });
}

async function suspendAt({ id, url, question }: Action): Promise<never> {
  const { interrupt } = await import("@langchain/langgraph");
  // It returns once for each resume so far, and then throws. No resume value stands in for the reviewer.
  for (;;) interrupt({ sayso: { id, url, question } });
}

// Not through LangChain's approval middleware, which runs a rejected call if its predicate changes before the resume.
function guardTool<Tool extends StructuredToolInterface>(sayso: Sayso, tool: Tool, { suspend }: AdapterOptions): Tool {
  if (typeof tool.call !== "function")
    throw new Error(`${tool.name} is not a structured tool, so Sayso cannot stand before it. Make it with tool().`);
  // `invoke`, `stream` and `batch` all end in `call`.
  const call = async (input: unknown, config: Config = {}): Promise<unknown> => {
    if (isJsonObject(input) && input.type === "tool_call" && !config.toolCall) return wrapped.invoke(input, config);
    const guarded = callOf(sayso, tool, input, config);
    const ask = suspend ? await askOf(sayso, guarded) : null;
    if (ask?.status === "pending") await suspendAt(ask);
    const handled = await runForModel(
      sayso,
      guarded,
      (edited) =>
        tool.call(
          edited ?? input,
          edited && config.toolCall
            ? ({ ...config, toolCall: { ...config.toolCall, args: edited } } as Config)
            : config,
        ),
      {
        observe: (result) => (ToolMessage.isInstance(result) ? result.content : result),
        failed: (result) => ToolMessage.isInstance(result) && result.status === "error",
      },
    );
    if (handled.ran) return handled.notice ? withNotice(handled.result, handled.notice) : handled.result;
    const id = config.toolCall?.id;
    return id
      ? new ToolMessage({ tool_call_id: id, name: tool.name, status: "error", content: handled.message })
      : handled.message;
  };
  const wrapped = Object.assign(Object.create(tool) as Tool, { call });
  return wrapped;
}

/** The same tools for LangChain and LangGraph, each of which runs only on Sayso's grant. */
export function guardTools<Tool extends StructuredToolInterface>(
  sayso: Sayso,
  tools: Tool[],
  options: AdapterOptions = {},
): Tool[] {
  checkOptions(sayso, options);
  return tools.map((tool) => guardTool(sayso, tool, options));
}
