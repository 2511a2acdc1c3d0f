import { createHash } from "node:crypto";
import { NotRunError } from "@/lib/client/errors";
import { editNotice } from "@/lib/client/messages";
import { type Call, Sayso } from "@/lib/client/sayso";
import { readJson } from "@/lib/contract/exact-json";
import { isJsonObject, type JsonObject } from "@/lib/domain/json";
import { taskFromTranscript } from "./transcript";

export interface HookOptions {
  service: string;
  persona?: string;
  /** So that the card shows the real deadline, and reminders come before it. */
  expiresIn: number;
  /** Fires shortly before the hook's time is up. */
  signal: AbortSignal;
}

/** Claude Code adds the user's answer to these tools' input after the hook has seen it. */
const ANSWERED_BY_USER = ["AskUserQuestion", "ExitPlanMode"];

function keyOf({ session_id, tool_use_id }: JsonObject): string | undefined {
  return tool_use_id
    ? createHash("sha256")
        .update(JSON.stringify([session_id, tool_use_id]))
        .digest("hex")
    : undefined;
}

function callOf(event: JsonObject): Call {
  const { tool_name: tool, tool_input: args, session_id: session } = event;
  if (typeof tool !== "string" || !isJsonObject(args))
    throw new Error("The hook's input lacks tool_name or tool_input.");
  const project = process.env.CLAUDE_PROJECT_DIR || event.cwd;
  return {
    tool,
    args,
    description: typeof project === "string" ? `Claude Code's ${tool} tool. Project folder: ${project}` : undefined,
    run: typeof session === "string" && session ? session : undefined,
    task: taskFromTranscript(event.transcript_path),
    idempotencyKey: keyOf(event),
  };
}

function decision(permissionDecision: "allow" | "deny", permissionDecisionReason: string, more: object = {}): object {
  return { hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision, permissionDecisionReason, ...more } };
}

async function beforeTool(event: JsonObject, options: HookOptions): Promise<object | null> {
  try {
    const { action } = await new Sayso(options).permit(callOf(event));
    // In shadow mode Claude Code's own permission checks stay in force.
    if (action.wouldRoute && action.route === "execute") return null;
    const notice = editNotice(action);
    const why = action.decision ? `Approved in Sayso by ${action.decision.by}.` : "Cleared by Sayso.";
    return decision("allow", notice ?? why, notice ? { updatedInput: action.args, additionalContext: notice } : {});
  } catch (error) {
    if (!(error instanceof NotRunError) || !error.action) throw error;
    if (!error.cause) return decision("deny", error.message);
    if (!options.signal.aborted) throw error;
    return decision(
      "deny",
      `${error.action.tool} was not run: nobody decided in time, and the Ask was withdrawn. Tell the user, and retry only if they ask.`,
    );
  }
}

async function afterTool(event: JsonObject, ok: boolean, { signal }: HookOptions): Promise<void> {
  const key = keyOf(event);
  // Sent once: a second report would be flagged as a second run.
  const sayso = new Sayso({ retries: 0, timeoutSeconds: 5, signal });
  const args =
    isJsonObject(event.tool_input) && !ANSWERED_BY_USER.includes(String(event.tool_name))
      ? event.tool_input
      : undefined;
  if (key) await sayso.report({ action: await sayso.find(key) }, ok, ok ? event.tool_response : event.error, args);
}

/** What to print for one of Claude Code's hook events, if anything. It throws where the call must be blocked. */
export async function answerHook(input: string, options: HookOptions): Promise<object | null> {
  const event = readJson(input.replace(/^\uFEFF/, ""), { argsKey: "tool_input" });
  if (!isJsonObject(event)) throw new Error("The hook's input is not a JSON object.");
  const name = event.hook_event_name ?? "PreToolUse";
  if (name === "PreToolUse") return beforeTool(event, options);
  if (name !== "PostToolUse" && name !== "PostToolUseFailure")
    throw new Error(`This hook does not handle the event ${String(name)}.`);
  // The tool has run, so there is nothing left to block.
  await afterTool(event, name === "PostToolUse", options).catch((error: Error) =>
    process.stderr.write(`sayso: the outcome was not recorded. ${error.message}\n`),
  );
  return null;
}
