import type { Booking } from "@/lib/domain/budget/entry";
import type { Tx } from "../db/client";
import type { LedgerEntry } from "../db/generated/client";
import { dayIdOf } from "./day-account";

export interface BookedAction {
  id: string;
  agentId: string;
  account: { id: string; service: string; shadow: boolean };
}

export interface Change extends Booking {
  by?: string;
  note?: string;
}

/** Locks in the order that routing does, run accounts before day accounts, and each kind by id: no cycle can form. */
export async function lockAccounts(tx: Tx, actions: BookedAction[]): Promise<void> {
  const runIds = actions.map(({ account }) => account.id);
  const dayIds = [...new Set(actions.map(({ agentId, account }) => dayIdOf(agentId, account)))].sort();
  await tx.$executeRaw`SELECT 1 FROM "RunAccount" WHERE id = ANY(${runIds}::text[]) ORDER BY id FOR NO KEY UPDATE`;
  await tx.$executeRaw`INSERT INTO "DayAccount" (id) SELECT unnest(${dayIds}::text[]) ON CONFLICT (id) DO UPDATE SET id = excluded.id`;
}

/**
 * Moves an action's entry to what `decide` returns, if anything, and both accounts with it. The caller holds their
 * locks. Returns by how many cents its hold grew, or null where nothing changed.
 */
export async function rebook(
  tx: Tx,
  action: BookedAction,
  now: Date,
  decide: (entry: LedgerEntry | null) => Change | null,
): Promise<number | null> {
  const before = await tx.ledgerEntry.findUnique({ where: { actionId: action.id } });
  const change = decide(before);
  if (!change) return null;
  const { by = null, note = null, ...booking } = change;
  const dayId = dayIdOf(action.agentId, action.account);
  const fields = { ...booking, changedAt: now, changedBy: by, note };
  const { inDay } = await tx.ledgerEntry.upsert({
    where: { actionId: action.id },
    create: { actionId: action.id, accountId: action.account.id, dayId, at: now, ...fields },
    update: fields,
  });
  const increment = booking.held - Number(before?.held ?? 0);
  if (increment !== 0) {
    await tx.runAccount.updateMany({ where: { id: action.account.id }, data: { used: { increment } } });
    if (inDay) await tx.dayAccount.updateMany({ where: { id: dayId }, data: { used: { increment } } });
  }
  return increment;
}
