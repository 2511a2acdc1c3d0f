import { asSchema, type ModelMessage, type Tool, type ToolSet } from "ai";
import { writeJson } from "@/lib/contract/exact-json";
import { canonicalJson, type JsonObject } from "@/lib/domain/json";
import { NotRunError } from "../errors";
import { type Call, observationOf, type Sayso } from "../sayso";
import { type AdapterOptions, askOf, checkOptions, editNotApplied, runForModel, taskOf } from "./model-call";

type ModelOutput = Awaited<ReturnType<NonNullable<Tool["toModelOutput"]>>>;

/** A streaming tool's last value is its result. */
async function finalValue(output: unknown): Promise<unknown> {
  if (!(Symbol.asyncIterator in Object(output))) return output;
  let last: unknown;
  for await (const value of output as AsyncIterable<unknown>) last = value;
  return last;
}

function withNotice(output: ModelOutput, notice: string | undefined): ModelOutput {
  if (!notice || !("value" in output)) return output;
  if (output.type === "content") return { ...output, value: [{ type: "text", text: notice }, ...output.value] };
  return { type: "text", value: `${notice}\n${observationOf(output.value)}` };
}

function countParts(messages: ModelMessage[], type: string, toolCallId: string): number {
  return messages
    .flatMap(({ content }) => (Array.isArray(content) ? (content as { type: string; toolCallId?: string }[]) : []))
    .filter((part) => part.type === type && part.toolCallId === toolCallId).length;
}

/** The reviewer saw the schema's output, so a schema that would transform their edit again cannot take it. */
async function inputOf(name: string, tool: Tool, edited: JsonObject): Promise<unknown> {
  const checked = await asSchema(tool.inputSchema).validate?.(edited);
  if (!checked) return edited;
  const textOf = (value: unknown): string => canonicalJson(JSON.parse(writeJson(value)));
  if (checked.success && textOf(checked.value) === textOf(edited)) return checked.value;
  throw editNotApplied(name);
}

function guardTool(sayso: Sayso, name: string, tool: Tool, { suspend }: AdapterOptions): Tool {
  const { execute, needsApproval, toModelOutput } = tool;
  if (!execute)
    throw new Error(
      `${name} has no execute function, so Sayso cannot stand before it. Pass it beside the guarded tools.`,
    );
  const notices = new Map<string, string>();
  const callOf = async (
    args: object,
    { toolCallId, messages }: { toolCallId: string; messages: ModelMessage[] },
  ): Promise<Call> => ({
    tool: name,
    args,
    // Some models give the same id again in a later turn.
    callId: `${toolCallId}#${countParts(messages, "tool-result", toolCallId)}`,
    description: tool.description,
    schema: await asSchema(tool.inputSchema).jsonSchema,
    task: sayso.options.task ?? taskOf(messages.filter(({ role }) => role === "user").map(({ content }) => content)),
  });
  return {
    ...tool,
    async needsApproval(input, options) {
      // On a resume the SDK asks again, and takes a no for a forged approval.
      const count = (type: string): number => countParts(options.messages, type, options.toolCallId);
      if (suspend && count("tool-approval-request") > count("tool-result")) return true;
      if (suspend && (await askOf(sayso, await callOf(input, options)))) return true;
      return typeof needsApproval === "function" ? needsApproval(input, options) : needsApproval === true;
    },
    async execute(input, options) {
      const call = { ...(await callOf(input, options)), signal: options.abortSignal };
      const handled = await runForModel(sayso, call, async (edited) =>
        finalValue(execute.call(tool, edited ? await inputOf(name, tool, edited) : input, options)),
      );
      // The SDK gives a thrown error's message to the model.
      if (!handled.ran) throw new NotRunError(handled.message, null);
      if (handled.notice) notices.set(options.toolCallId, handled.notice);
      else notices.delete(options.toolCallId);
      return handled.result;
    },
    async toModelOutput(options) {
      const { output } = options;
      const plain: ModelOutput =
        typeof output === "string" ? { type: "text", value: output } : { type: "json", value: output ?? null };
      return withNotice((await toModelOutput?.(options)) ?? plain, notices.get(options.toolCallId));
    },
  };
}

/** The same tools for the Vercel AI SDK, each of which runs only on Sayso's grant. */
export function guardTools<Tools extends ToolSet>(sayso: Sayso, tools: Tools, options: AdapterOptions = {}): Tools {
  checkOptions(sayso, options);
  return Object.fromEntries(
    Object.entries(tools).map(([name, tool]) => [name, guardTool(sayso, name, tool as Tool, options)]),
  ) as Tools;
}
