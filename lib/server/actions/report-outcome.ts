import type { Action, OutcomeFlag, OutcomeReport } from "@/lib/contract/actions";
import type { Actor } from "../actor";
import type { App } from "../app";
import { rebookIfReleased } from "../budget/ledger";
import { callDigest, sha256 } from "../digest";
import { recordEvent } from "../events/record-event";
import { ACTION_ROW, callOf, lockAction, stepText } from "./action-row";
import { announce } from "./change-status";
import { viewAction } from "./view-action";

/** An irregular outcome is flagged, not rejected: it tells of something that really happened. The first report stands. */
export async function reportOutcome(
  app: App,
  actor: Actor,
  id: string,
  { ok, observation, args, attempt }: OutcomeReport,
): Promise<Action> {
  const reported = await app.db.$transaction(async (tx) => {
    const { action, now } = await lockAction(tx, actor, "submit", id);
    const call = args ? { tool: action.tool, args } : callOf(action);
    const digest = args ? callDigest(action.service, call) : action.digest;
    const receipt = attempt === undefined ? null : sha256(JSON.stringify([attempt, ok, observation, digest]));
    if (receipt !== null && receipt === action.outcomeReceipt) return action;

    const flags: OutcomeFlag[] = [];
    if (action.attempt === null || (attempt ?? action.attempt) !== action.attempt) flags.push("without_grant");
    if (action.outcomeAt) flags.push("reported_twice");
    if (digest !== action.digest) flags.push("other_arguments");
    const first = action.outcomeAt
      ? {}
      : {
          outcomeOk: ok,
          outcomeAt: now,
          outcomeReceipt: receipt,
          step: stepText(call, ok ? observation : `Error: ${observation.replace(/^Error:? */, "")}`),
        };
    if (!action.outcomeAt) await rebookIfReleased(tx, action);
    await recordEvent(tx, actor, {
      type: "action.reported",
      at: now,
      service: action.service,
      actionId: id,
      data: { ok, flags, digest },
    });
    return tx.action.update({
      where: { id },
      data: { ...first, flags: [...new Set([...action.flags, ...flags])] },
      ...ACTION_ROW,
    });
  });
  announce(app, reported);
  return viewAction(app, reported);
}
