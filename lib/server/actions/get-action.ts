import type { Action, RecordedOutcome } from "@/lib/contract/actions";
import { SaysoError } from "@/lib/contract/errors";
import { LIMITS } from "@/lib/contract/limits";
import type { Step } from "@/lib/domain/snapshot";
import { type Actor, authorize } from "../actor";
import type { App } from "../app";
import { findAction } from "./action-row";
import { isOverdue } from "./change-status";
import { expireAction } from "./expire-actions";
import { viewAction } from "./view-action";

export async function getAction(app: App, actor: Actor, id: string): Promise<Action> {
  const action = await findAction(app.db, actor, "readAction", id);
  return viewAction(app, isOverdue(action, new Date()) ? await expireAction(app, id) : action);
}

export async function getSubmission(app: App, actor: Actor, idempotencyKey: string): Promise<Action> {
  authorize(actor, "submit");
  const found = await app.db.action.findUnique({
    where: { agentId_idempotencyKey: { agentId: actor.id, idempotencyKey } },
    select: { id: true },
  });
  if (!found) throw new SaysoError("not_found", "No action has this idempotency key.");
  return getAction(app, actor, found.id);
}

export async function getOutcome(app: App, actor: Actor, id: string): Promise<RecordedOutcome> {
  const { outcomeOk } = await findAction(app.db, actor, "submit", id);
  const { step } = await app.db.action.findUniqueOrThrow({ where: { id }, select: { step: true } });
  if (outcomeOk === null || !step) throw new SaysoError("not_found", "No outcome has been reported for this action.");
  return { ok: outcomeOk, observation: (JSON.parse(step) as Step).observation };
}

/** Returns when the action is no longer pending, the time is up, the caller has left or the server is closing. */
export async function waitForAction(
  app: App,
  actor: Actor,
  id: string,
  seconds: number,
  left: AbortSignal,
): Promise<Action> {
  if (seconds === 0) return getAction(app, actor, id);
  let wake = (): void => {};
  let over = false;
  const finish = (): void => {
    over = true;
    wake();
  };
  const timer = setTimeout(finish, Math.min(seconds, LIMITS.waitSeconds) * 1000);
  left.addEventListener("abort", finish);
  // Watching starts before the first read, so that a decision between the two is not missed.
  const unwatch = app.waiters.watch(id, () => wake());
  try {
    for (;;) {
      const woken = new Promise<void>((resolve) => {
        wake = resolve;
      });
      const action = await getAction(app, actor, id);
      if (action.status !== "pending" || over || app.closing.aborted) return action;
      await woken;
    }
  } finally {
    clearTimeout(timer);
    unwatch();
  }
}
