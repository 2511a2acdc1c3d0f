import type { Action } from "@/lib/contract/actions";
import type { JsonObject } from "@/lib/domain/json";
import { NotRunError } from "../errors";
import { editNotice } from "../messages";
import type { Call, Grant, Reading, Sayso } from "../sayso";

export interface AdapterOptions {
  /** At an Ask, stop the run in the framework's own way, to be resumed later. By default the call waits in place. */
  suspend?: boolean;
}

/** `notice` tells the model of an edit, and `message` why there is no result. */
export type Handled<Result> = { ran: true; result: Result; notice: string | null } | { ran: false; message: string };

async function explain(sayso: Sayso, { action, message }: NotRunError): Promise<string> {
  // A resume repeats the calls that had finished, and the framework has lost what they returned.
  const observation = action?.redeemedAt && action.outcome && (await sayso.observation(action.id).catch(() => null));
  if (!action || typeof observation !== "string") return message;
  return [editNotice(action), `${action.tool} has already run once, and was not run again. It returned: ${observation}`]
    .filter(Boolean)
    .join("\n");
}

/** Runs a model's tool call if Sayso grants it. `run` gets the reviewer's arguments after an edit, and otherwise null. */
export async function runForModel<Result>(
  sayso: Sayso,
  call: Call,
  run: (edited: JsonObject | null) => Promise<Result>,
  reading?: Reading<Result>,
): Promise<Handled<Result>> {
  let grant: Grant;
  try {
    grant = await sayso.permit(call);
  } catch (error) {
    if (error instanceof NotRunError) return { ran: false, message: await explain(sayso, error) };
    throw error;
  }
  const notice = editNotice(grant.action);
  return {
    ran: true,
    notice,
    result: await sayso.perform<Promise<Result>>(grant, (args) => run(notice ? args : null), reading),
  };
}

export function checkOptions(sayso: Sayso, { suspend }: AdapterOptions): void {
  if (suspend && !sayso.resumable)
    throw new Error("To suspend, name the run, so that the resume finds its Asks: sayso.run({ run: NAME }).");
}

/** Thrown in place of running a tool whose framework would change the reviewer's arguments. */
export function editNotApplied(tool: string): NotRunError {
  return new NotRunError(
    `${tool} was not run: a reviewer edited its arguments, and the tool cannot take them as they are. Tell the user.`,
    null,
  );
}

/** The call's action if it was routed Ask. A route never changes, so a resume gets the same answer. */
export async function askOf(sayso: Sayso, call: Call): Promise<Action | null> {
  // After a failure here, running the call submits it again, and fails closed there.
  const action = await sayso.submit(call).catch(() => null);
  if (action?.route !== "ask") return null;
  if (action.status === "pending") sayso.options.onAsk?.(action);
  return action;
}

/** The text of a message's content, in the shape that the frameworks share. */
export function textOf(content: unknown): string {
  if (!Array.isArray(content)) return typeof content === "string" ? content : "";
  return content.flatMap((part) => (typeof part?.text === "string" ? [part.text] : [])).join("\n");
}

const TASK_MESSAGES = 3;

/** The user's last few messages: the very last is often only "yes, go on". */
export function taskOf(userContents: unknown[]): string {
  return userContents.map(textOf).filter(Boolean).slice(-TASK_MESSAGES).join("\n\n");
}
