import type { Action } from "@/lib/contract/actions";
import { SaysoError } from "@/lib/contract/errors";
import type { ConsentRequest } from "@/lib/contract/reversibility";
import { type Consent, readConsent } from "@/lib/domain/reversibility/consent";
import { routeAction } from "@/lib/domain/routing";
import { GRANT_SECONDS, secondsAfter } from "@/lib/domain/status";
import { type ActionRow, callOf, lockAction, verdictOf } from "../actions/action-row";
import { announce, changeStatus, requirePending } from "../actions/change-status";
import { viewAction } from "../actions/view-action";
import type { Actor } from "../actor";
import type { App } from "../app";
import { bookCharge, lockBudget } from "../budget/ledger";
import type { Tx } from "../db/client";
import { recordEvent } from "../events/record-event";
import { lockRun } from "../runs/lock-run";
import { type LoadedService, loadService } from "../services/load-service";

const END_USER = "the end user";

function requireOnlyGate(action: ActionRow, { name, settings }: LoadedService): void {
  if (!settings.consent) throw new SaysoError("forbidden", `${name} does not accept consent from chat.`);
  if (settings.mode === "paused") throw new SaysoError("conflict", `${name} is paused.`);
  const other = verdictOf(action).reasons.find(({ code, lifted }) => code !== "no_undo" && !lifted);
  if (other) throw new SaysoError("conflict", `This action needs a reviewer. ${other.text}`);
  if (action.approvers > 1 || settings.policy === "veto")
    throw new SaysoError("conflict", "This action needs a reviewer.");
}

/** Nobody of the team has looked, so it is charged like an Execute, and must fit the budget as it stands now. */
async function approve(tx: Tx, actor: Actor, action: ActionRow, service: LoadedService): Promise<ActionRow> {
  const { now, foundWrong } = await lockRun(tx, { id: action.runId, agentId: action.agentId, name: action.run.name });
  const { account, balance } = await lockBudget(tx, service, action.runId, action.agentId, now);
  const { facts } = verdictOf(action);
  const { route, reasons } = routeAction({
    ...facts,
    policy: "advisory",
    runFoundWrong: foundWrong,
    budget: { ...facts.budget, ...balance },
  });
  if (route !== "execute") throw new SaysoError("conflict", `This action needs a reviewer. ${reasons[0].text}`);
  const approved = await changeStatus(tx, actor, action, "approved", now, {
    accountId: account.id,
    decision: "approve",

    decidedBy: END_USER,
    expiresAt: secondsAfter(now, GRANT_SECONDS.cleared),
  });
  await bookCharge(tx, approved);
  return approved;
}

/**
 * The agent passes on its user's reply to one Ask. A yes lifts the reversibility gate and nothing else, a no cancels the
 * Ask, and anything unclear leaves it to a reviewer. It teaches no memory: the words come through the agent.
 */
export async function giveConsent(
  app: App,
  actor: Actor,
  id: string,
  { reply, digest }: ConsentRequest,
): Promise<Action & { consent: Consent }> {
  const { action, consent } = await app.db.$transaction(async (tx) => {
    const { action, now } = await lockAction(tx, actor, "submit", id);
    requirePending(action, now);
    if (digest !== undefined && digest !== action.digest)
      throw new SaysoError("conflict", "digest: these are not the action's arguments.");
    const service = await loadService(tx, action.service);
    requireOnlyGate(action, service);
    const consent = readConsent(reply, callOf(action));
    await recordEvent(tx, actor, {
      type: "action.consent",
      at: now,
      service: action.service,
      actionId: id,
      data: { consent },
    });
    if (consent === "yes") return { consent, action: await approve(tx, actor, action, service) };
    return { consent, action: consent === "no" ? await changeStatus(tx, actor, action, "cancelled", now) : action };
  });
  announce(app, action);
  return { ...viewAction(app, action), consent };
}
