import type { Action } from "@/lib/contract/actions";
import { SaysoError } from "@/lib/contract/errors";
import { holdsGrant } from "@/lib/domain/status";
import type { Actor } from "../actor";
import type { App } from "../app";
import { recordEvent } from "../events/record-event";
import { loadService } from "../services/load-service";
import { ACTION_ROW, callOf, lockAction, stepText } from "./action-row";
import { alreadySettled, announce } from "./change-status";
import { viewAction } from "./view-action";

/** Gives the grant to the first attempt, and to that attempt again if its reply was lost. */
export async function redeemAction(app: App, actor: Actor, id: string, attempt: string): Promise<Action> {
  const redeemed = await app.db.$transaction(async (tx) => {
    const { action, now } = await lockAction(tx, actor, "submit", id);
    if (action.attempt === attempt) return action;
    if (!holdsGrant(action.status)) throw alreadySettled(action);
    const refuse = (message: string): SaysoError => new SaysoError("conflict", message, { status: action.status });
    if (action.attempt !== null) throw refuse("Another attempt has already redeemed this grant.");
    if (action.outcomeAt) throw refuse("This action has already been reported as run.");
    if (action.expiresAt <= now) throw refuse("This grant has expired. Submit the action again.");
    if ((await loadService(tx, action.service)).settings.mode === "paused")
      throw refuse(`${action.service} is paused.`);
    await recordEvent(tx, actor, {
      type: "action.redeemed",
      at: now,
      service: action.service,
      actionId: id,
      data: { digest: action.digest },
    });
    return tx.action.update({
      where: { id },
      data: { attempt, redeemedAt: now, step: stepText(callOf(action)) },
      ...ACTION_ROW,
    });
  });
  announce(app, redeemed);
  return viewAction(app, redeemed, attempt);
}
