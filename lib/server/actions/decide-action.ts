import type { Action, DecisionRequest } from "@/lib/contract/actions";
import { SaysoError } from "@/lib/contract/errors";
import { GRANT_SECONDS, STATUS_OF_DECISION, secondsAfter } from "@/lib/domain/status";
import type { Actor } from "../actor";
import type { App } from "../app";
import { bookExposure } from "../budget/ledger";
import type { Tx } from "../db/client";
import type { Prisma } from "../db/generated/client";
import { recordEvent } from "../events/record-event";
import { recordDecision } from "../memory/record-decision";
import { followAsk } from "../notifications/queue-deliveries";
import { loadService } from "../services/load-service";
import { ACTION_ROW, type ActionRow, findAction, lockAction, verdictOf } from "./action-row";
import { announce, changeStatus, requirePending } from "./change-status";
import { applyEdit, type ScoredEdit, scoreEdit } from "./edit-action";
import { approversNeeded } from "./store-action";
import { viewAction } from "./view-action";

type Columns = Prisma.ActionUncheckedUpdateInput;

function requireDigest(action: ActionRow, digest: string | undefined): void {
  if (digest !== undefined && digest !== action.digest) {
    throw new SaysoError("conflict", "digest: the arguments are not the ones that you saw. Load the action again.");
  }
}

async function settle(
  tx: Tx,
  actor: Actor,
  action: ActionRow,
  body: DecisionRequest,
  now: Date,
  columns: Columns = {},
): Promise<ActionRow> {
  const { decision, note } = body;
  const decided = await changeStatus(tx, actor, action, STATUS_OF_DECISION[decision], now, {
    ...columns,
    decision,
    note: note || null,
    decidedById: actor.id,
    decidedBy: actor.name,
  });
  if (decision === "approve") await bookExposure(tx, decided);
  await recordDecision(tx, actor, decided, body.remember);
  return decided;
}

async function endorse(tx: Tx, actor: Actor, action: ActionRow, now: Date, columns: Columns): Promise<ActionRow> {
  const endorsed = await tx.action.update({
    where: { id: action.id },
    data: { ...columns, endorsedById: actor.id, endorsedBy: actor.name },
    ...ACTION_ROW,
  });
  await recordEvent(tx, actor, {
    type: "action.endorsed",
    at: now,
    service: action.service,
    actionId: action.id,
    data: { digest: endorsed.digest },
  });
  await followAsk(tx, endorsed, now);
  return endorsed;
}

async function approve(
  app: App,
  tx: Tx,
  actor: Actor,
  action: ActionRow,
  body: DecisionRequest,
  edit: ScoredEdit | null,
  now: Date,
): Promise<ActionRow> {
  const service = await loadService(tx, action.service);
  if (service.settings.mode === "paused")
    throw new SaysoError("conflict", `${service.name} is paused, so nothing of it can be approved.`);
  const columns = edit
    ? await applyEdit(app, tx, service, action, edit, now)
    : { approvers: approversNeeded(service.settings, verdictOf(action).assessment) };
  if (columns.approvers > 1) {
    // An endorsement is of exact arguments, so an edit starts the count again.
    if (edit || action.endorsedById === null) return endorse(tx, actor, action, now, columns);
    if (action.endorsedById === actor.id)
      throw new SaysoError("conflict", "You have endorsed this action. A different person must approve it.");
  }
  return settle(tx, actor, action, body, now, { ...columns, expiresAt: secondsAfter(now, GRANT_SECONDS.approved) });
}

export async function decideAction(app: App, actor: Actor, id: string, body: DecisionRequest): Promise<Action> {
  let [edit, seenDigest]: [ScoredEdit | null, string | undefined] = [null, undefined];
  if (body.args) {
    const seen = await findAction(app.db, actor, "review", id);
    requirePending(seen, new Date());
    [edit, seenDigest] = [await scoreEdit(app, seen, body.args), seen.digest];
  }
  const decided = await app.db.$transaction(async (tx) => {
    const { action, now } = await lockAction(tx, actor, "review", id);
    requirePending(action, now);
    requireDigest(action, body.digest);
    requireDigest(action, seenDigest);
    return body.decision === "approve"
      ? approve(app, tx, actor, action, body, edit, now)
      : settle(tx, actor, action, body, now);
  });
  announce(app, decided);
  if (decided.decision) app.bus.publish({ type: "memory", id: decided.persona });
  return viewAction(app, decided);
}
