import { DAY_SECONDS } from "@/lib/domain/budget/entry";
import { secondsAfter } from "@/lib/domain/status";
import type { Tx } from "../db/client";
import { derivedId } from "../digest";

export function dayIdOf(agentId: string, { service, shadow }: { service: string; shadow: boolean }): string {
  return derivedId("day", agentId, service, shadow);
}

export function dayStart(now: Date): Date {
  return secondsAfter(now, -DAY_SECONDS);
}

/** Lets go of charges that are more than a day old, and returns what is then used. The caller holds the account's lock. */
export async function rollDay(tx: Tx, dayId: string, now: Date): Promise<bigint> {
  const [{ used }] = await tx.$queryRaw<[{ used: bigint }]>`
    WITH aged AS (
      UPDATE "LedgerEntry" SET "inDay" = false WHERE "dayId" = ${dayId} AND "inDay" AND at <= ${dayStart(now)} RETURNING held
    )
    UPDATE "DayAccount" SET used = used - (SELECT coalesce(sum(held), 0) FROM aged) WHERE id = ${dayId} RETURNING used`;
  return used;
}
