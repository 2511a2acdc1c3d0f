import type { Account, Balance, LedgerEntry } from "@/lib/contract/budget";
import { DEFAULT_BUDGET } from "@/lib/contract/services";
import type { EntryState } from "@/lib/domain/budget/entry";
import { fromCents, toCents } from "@/lib/domain/money";
import type { Tx } from "../db/client";
import type { LedgerEntry as EntryRow, RunAccount } from "../db/generated/client";
import { loadService } from "../services/load-service";
import { dayIdOf, dayStart } from "./day-account";

export function viewBalance(limit: number | bigint, used: number | bigint): Balance {
  return {
    limit: fromCents(limit),
    used: fromCents(used),
    remaining: fromCents(Math.max(0, Number(limit) - Number(used))),
  };
}

export function viewEntry({ state, held, exposure, changedAt, changedBy, note }: EntryRow): LedgerEntry {
  return {
    state: state as EntryState,
    held: fromCents(held),
    exposure: fromCents(exposure),
    changedAt: changedAt?.toISOString() ?? null,
    changedBy,
    note,
  };
}

/** The balances that the run's next action would meet: under the service's present limits, over the last 24 hours. */
export async function viewAccount(
  tx: Tx,
  { id, service, shadow, used, toppedUp }: RunAccount,
  agentId: string,
): Promise<Account> {
  const dayId = dayIdOf(agentId, { service, shadow });
  const at = { gt: dayStart(new Date()) };
  const [{ settings }, day, dayTopUps, exposure, topUps] = await Promise.all([
    loadService(tx, service),
    tx.ledgerEntry.aggregate({ where: { dayId, inDay: true, at }, _sum: { held: true } }),
    tx.topUp.aggregate({ where: { dayId, at }, _sum: { amount: true } }),
    tx.ledgerEntry.aggregate({ where: { accountId: id }, _sum: { exposure: true } }),
    tx.topUp.findMany({ where: { accountId: id }, orderBy: { at: "asc" } }),
  ]);
  const limits = settings.budget ?? DEFAULT_BUDGET;
  return {
    id,
    service,
    shadow,
    enforced: settings.budget !== null,
    run: viewBalance(toCents(limits.run) + Number(toppedUp), used),
    day: viewBalance(toCents(limits.day) + Number(dayTopUps._sum.amount ?? 0), day._sum.held ?? 0),
    approvedExposure: fromCents(exposure._sum.exposure ?? 0),
    topUps: topUps.map((row) => ({
      id: row.id,
      account: row.dayId ? "day" : "run",
      amount: fromCents(row.amount),
      by: row.by,
      reason: row.reason,
      at: row.at.toISOString(),
    })),
  };
}
