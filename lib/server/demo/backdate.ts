import type { Store } from "../app";

// For the demo's throw-away data only. The audit log is append-only, and keeps the true times.

const ROOM = 100_000;

export interface Timing {
  at: number;
  /** Its place in lists, below every live action's. */
  seq: number;
  /** How long its agent waited, and how long of that a reviewer had it open. */
  waitMs: number;
  readMs?: number;
}

/** Lists go by `seq`, so history that is written beside live actions needs numbers below theirs. */
export async function leaveRoomForHistory({ db }: Store): Promise<void> {
  await db.$executeRaw`SELECT setval(pg_get_serial_sequence('"Action"', 'seq'), ${ROOM}::int)`;
}

export async function markOpened({ db }: Store, id: string, msAgo: number): Promise<void> {
  await db.action.updateMany({ where: { id }, data: { openedAt: new Date(Date.now() - msAgo) } });
}

export async function makeOverdue({ db }: Store, id: string): Promise<void> {
  await db.action.updateMany({ where: { id }, data: { expiresAt: new Date(0) } });
}

export async function backdateMemory({ db }: Store, id: string, at: number): Promise<void> {
  await db.memoryItem.updateMany({ where: { id }, data: { createdAt: new Date(at) } });
}

/** Moves a settled action into the past, with its run, its charge and its precedent. */
export function backdateAction({ db }: Store, id: string, timing: Timing): Promise<{ drawn: boolean }> {
  const [createdAt, ended] = [new Date(timing.at), new Date(timing.at + timing.waitMs)];
  return db.$transaction(async (tx) => {
    const action = await tx.action.findUniqueOrThrow({ where: { id } });
    const grantMs = action.expiresAt.getTime() - (action.settledAt ?? action.createdAt).getTime();
    await tx.action.updateMany({
      where: { id },
      data: {
        seq: timing.seq,
        createdAt,
        openedAt: timing.readMs === undefined ? null : new Date(ended.getTime() - timing.readMs),
        settledAt: action.settledAt && ended,
        redeemedAt: action.redeemedAt && ended,
        outcomeAt: action.outcomeAt && ended,
        expiresAt: new Date(ended.getTime() + grantMs),
      },
    });
    await tx.$executeRaw`
      WITH run AS (
        UPDATE "Run" SET "createdAt" = least("createdAt", ${createdAt}), "lastAt" = ${createdAt} WHERE id = ${action.runId}
      ), entry AS (UPDATE "LedgerEntry" SET at = ${ended} WHERE "actionId" = ${id})
      UPDATE "MemoryItem" SET "createdAt" = ${ended} WHERE "actionId" = ${id}`;
    return { drawn: action.drawRate !== null };
  });
}
