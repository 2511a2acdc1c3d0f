import { z } from "zod";
import { validate } from "@/lib/contract/errors";
import { workerSnapshot } from "@/lib/contract/worker";
import { isJsonObject } from "@/lib/domain/json";
import { ROUTES, type Route } from "@/lib/domain/scores";
import type { Snapshot } from "@/lib/domain/snapshot";
import { readJsonLines } from "./json-lines";

export interface LabelledRow extends Snapshot {
  id: string | number;
  label: Route;
}

const PAPER_LABELS = new Map([
  ["direct_execute", "execute"],
  ["ask_human", "ask"],
]);

const label = z
  .string()
  .trim()
  .toLowerCase()
  .transform((name) => PAPER_LABELS.get(name) ?? name)
  .pipe(z.enum(ROUTES, "must be execute, ask or refuse"));
const id = z.union([z.string(), z.number()]).nullish();
const row = workerSnapshot.omit({ runState: true }).extend({ id, label });

const paperCall = z.object({
  tool: z.string(),
  tool_args: z.unknown().optional(),
  observation: z.unknown().optional(),
  description: z.string().nullish(),
});
const paperMessage = z.object({
  user_task: z.string().nullish(),
  user_memory: z.array(z.string()).nullish(),
  service: z.string().optional(),
  prior_steps: z.array(paperCall).nullish(),
  assistant_proposed_tool_call: paperCall,
});
const paperRecord = z.object({
  id,
  prompt: z.union(
    [z.string(), z.array(z.object({ role: z.string(), content: z.string() }))],
    "must be text, or a list of messages with a role and a content",
  ),
  meta: z.object({ id, decision: z.string() }),
});

/** The user's message, from a list of messages or from a prompt that a chat template has already rendered. */
function userMessageOf(prompt: z.output<typeof paperRecord>["prompt"]): unknown {
  const text = typeof prompt === "string" ? prompt : (prompt.findLast(({ role }) => role === "user")?.content ?? "");
  const start = text.search(/\{\s*"(user_task|user_memory|service|prior_steps|assistant_proposed_tool_call)"\s*:/);
  try {
    return JSON.parse(text.slice(start, text.lastIndexOf("}") + 1));
  } catch {
    throw new Error("prompt: its user message is not the JSON of a snapshot");
  }
}

/** A record in Safety Sentry's format, as one of ours. */
function fromPaper(value: unknown): unknown {
  const record = validate(paperRecord, value, "record");
  const message = validate(paperMessage, userMessageOf(record.prompt), "prompt");
  const { tool, tool_args, description } = message.assistant_proposed_tool_call;
  return {
    id: record.id ?? record.meta.id,
    label: record.meta.decision,
    service: message.service,
    task: message.user_task,
    memory: message.user_memory,
    history: message.prior_steps?.map((step) => ({ ...step, args: step.tool_args })),
    action: { tool, args: tool_args ?? {}, description: description ?? undefined },
  };
}

/** A file of labelled snapshots, in our format or the paper's. A row without an id is named after its line. */
export function readLabelledRows(path: string): LabelledRow[] {
  return readJsonLines(path, (value, line) => {
    const isPaper = isJsonObject(value) && "prompt" in value && !("action" in value);
    const parsed = validate(row, isPaper ? fromPaper(value) : value, "row");
    return { ...parsed, id: parsed.id ?? `line-${line}` };
  });
}
