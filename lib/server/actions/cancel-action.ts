import type { Action } from "@/lib/contract/actions";
import { SaysoError } from "@/lib/contract/errors";
import type { Actor } from "../actor";
import type { App } from "../app";
import { releaseCharge } from "../budget/ledger";
import { lockAction } from "./action-row";
import { announce, changeStatus } from "./change-status";
import { viewAction } from "./view-action";

/** Withdraws an action that has not run. Repeating it changes nothing. */
export async function cancelAction(app: App, actor: Actor, id: string): Promise<Action> {
  const cancelled = await app.db.$transaction(async (tx) => {
    const { action, now } = await lockAction(tx, actor, "cancel", id);
    if (action.status === "cancelled") return action;
    if (action.redeemedAt || action.outcomeAt)
      throw new SaysoError("conflict", "This action was already redeemed, so it may have run.");
    await releaseCharge(tx, action);
    return changeStatus(tx, actor, action, "cancelled", now, { step: null });
  });
  announce(app, cancelled);
  return viewAction(app, cancelled);
}
