import type { Account, TopUpRequest } from "@/lib/contract/budget";
import { SaysoError } from "@/lib/contract/errors";
import { toCents } from "@/lib/domain/money";
import { maskText } from "@/lib/domain/secrets";
import { announce } from "../actions/change-status";
import { type Actor, authorize } from "../actor";
import type { Store } from "../app";
import { databaseNow } from "../db/client";
import { newId } from "../digest";
import { recordEvent } from "../events/record-event";
import { personaScope } from "../runs/run-scope";
import { dayIdOf } from "./day-account";
import { viewAccount } from "./view-account";

/** Raises one run's limit for good, or its agent's daily limit for 24 hours. */
export async function topUpAccount(
  store: Store,
  actor: Actor,
  id: string,
  { account: which, amount, reason }: TopUpRequest,
): Promise<Account> {
  authorize(actor, "review");
  const found = await store.db.runAccount.findUnique({ where: { id }, select: { runId: true } });
  const last =
    found &&
    (await store.db.action.findFirst({
      where: { runId: found.runId, accountId: id, ...personaScope(actor) },
      orderBy: { seq: "desc" },
      select: { id: true, service: true, status: true, agentId: true, runId: true },
    }));
  if (!last) throw new SaysoError("not_found", "There is no such budget.");
  authorize(actor, "review", { service: last.service });
  const cents = toCents(amount);
  const raised = await store.db.$transaction(async (tx) => {
    const increment = which === "run" ? cents : 0;
    const account = await tx.runAccount.update({
      where: { id },
      data: { limit: { increment }, toppedUp: { increment } },
    });
    const at = await databaseNow(tx);
    const dayId = which === "day" ? dayIdOf(last.agentId, account) : null;
    await tx.topUp.create({
      data: { id: newId("top"), accountId: id, dayId, amount: cents, by: actor.name, reason: maskText(reason), at },
    });
    const data = { runId: last.runId, account: which, cents, reason: maskText(reason) };
    await recordEvent(tx, actor, { type: "budget.topped_up", at, service: account.service, data });
    return account;
  });
  announce(store, last);
  return viewAccount(store.db, raised, last.agentId);
}
