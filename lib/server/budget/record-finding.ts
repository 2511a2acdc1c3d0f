import type { FindingReply, FindingRequest } from "@/lib/contract/budget";
import { SaysoError } from "@/lib/contract/errors";
import { bookingOf } from "@/lib/domain/budget/entry";
import { fromCents } from "@/lib/domain/money";
import { maskText } from "@/lib/domain/secrets";
import { holdsGrant } from "@/lib/domain/status";
import { ACTION_ROW, type ActionRow } from "../actions/action-row";
import { announce } from "../actions/change-status";
import { type Actor, authorize } from "../actor";
import type { Store } from "../app";
import { databaseNow, type Tx } from "../db/client";
import { recordEvent } from "../events/record-event";
import { lockAccounts, rebook } from "./rebook";

async function lockLetThrough(tx: Tx, actor: Actor, ids: string[]): Promise<ActionRow[]> {
  await tx.$executeRaw`SELECT 1 FROM "Action" WHERE id = ANY(${ids}::text[]) ORDER BY id FOR NO KEY UPDATE`;
  const actions = await tx.action.findMany({ where: { id: { in: ids } }, ...ACTION_ROW });
  const unknown = ids.find((id) => !actions.some((action) => action.id === id));
  if (unknown) throw new SaysoError("not_found", `There is no action ${unknown}.`);
  for (const { id, service, persona, status, outcomeAt } of actions) {
    authorize(actor, "review", { service, persona });
    if (!holdsGrant(status) && !outcomeAt) throw new SaysoError("conflict", `${id} is ${status}, so it has not run.`);
  }
  return actions;
}

/** Confirms actions afterwards, or finds them wrong: all of them, or none. Repeating it changes nothing. */
export async function recordFinding(
  store: Store,
  actor: Actor,
  { actions: ids, finding, note }: FindingRequest,
): Promise<FindingReply> {
  authorize(actor, "review");
  const { changed, taken } = await store.db.$transaction(async (tx) => {
    const actions = await lockLetThrough(tx, actor, ids);
    if (finding === "wrong") {
      for (const id of [...new Set(actions.map(({ runId }) => runId))].sort()) {
        await tx.run.update({ where: { id }, data: { foundWrong: true } });
      }
    }
    await lockAccounts(tx, actions);
    const now = await databaseNow(tx);
    const changed: ActionRow[] = [];
    let taken = 0;
    for (const action of actions) {
      const booking = bookingOf(finding, { loss: Number(action.loss), approved: action.decidedById !== null });
      const growth = await rebook(tx, action, now, (entry) => {
        if (entry?.state === finding) return null;
        if (entry?.state === "wrong")
          throw new SaysoError("conflict", `${entry.changedBy} found ${action.id} wrong, and that stands.`);
        return { ...booking, by: actor.name, note: note && maskText(note) };
      });
      if (growth === null) continue;
      changed.push(action);
      taken += growth;
      const data = { held: booking.held, growth, note: note && maskText(note) };
      await recordEvent(tx, actor, {
        type: `budget.${finding}`,
        at: now,
        service: action.service,
        actionId: action.id,
        data,
      });
    }
    return { changed, taken };
  });
  for (const action of changed) announce(store, action);
  return { changed: changed.length, freed: fromCents(0 - taken) };
}
