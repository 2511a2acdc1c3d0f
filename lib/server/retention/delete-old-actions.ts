import { SYSTEM } from "../actor";
import type { App } from "../app";
import type { Tx } from "../db/client";
import { recordEvent } from "../events/record-event";

const BATCH = 1_000;

async function deleteBatch(tx: Tx, days: number): Promise<number> {
  const [{ mine }] = await tx.$queryRaw<
    [{ mine: boolean }]
  >`SELECT pg_try_advisory_xact_lock(hashtext('sayso.retention')) AS mine`;
  if (!mine) return 0;
  // An Ask that still waits, or a grant that still lives, is kept whatever its age.
  const old = await tx.$queryRaw<{ id: string; runId: string }[]>`
    SELECT id, "runId" FROM "Action"
    WHERE "createdAt" < now() - make_interval(days => ${days}::int) AND "expiresAt" < now() AND status <> 'pending'
    ORDER BY "createdAt" LIMIT ${BATCH} FOR UPDATE SKIP LOCKED`;
  if (old.length === 0) return 0;
  const [ids, runIds] = [old.map(({ id }) => id), old.map(({ runId }) => runId)];

  // An idle agent's day account still counts its last entries. It is locked before them, as routing does.
  await tx.$executeRaw`
    SELECT FROM "DayAccount" WHERE id IN (SELECT "dayId" FROM "LedgerEntry" WHERE "actionId" = ANY(${ids}::text[]) AND "inDay") ORDER BY id FOR UPDATE`;
  await tx.$executeRaw`
    WITH gone AS (DELETE FROM "LedgerEntry" WHERE "actionId" = ANY(${ids}::text[]) RETURNING "dayId", held, "inDay")
    UPDATE "DayAccount" SET used = used - freed.held
    FROM (SELECT "dayId", sum(held) AS held FROM gone WHERE "inDay" GROUP BY "dayId") freed WHERE id = freed."dayId"`;
  await tx.spotCheck.deleteMany({ where: { actionId: { in: ids } } });
  await tx.action.deleteMany({ where: { id: { in: ids } } });
  await tx.$executeRaw`
    WITH idle AS (
      DELETE FROM "Run" WHERE id = ANY(${runIds}::text[]) AND "lastAt" < now() - make_interval(days => ${days}::int)
        AND NOT EXISTS (SELECT FROM "Action" WHERE "runId" = "Run".id) RETURNING id
    )
    DELETE FROM "RunAccount" WHERE "runId" IN (SELECT id FROM idle)`;
  await recordEvent(tx, SYSTEM, { type: "retention.applied", data: { actions: ids.length, days } });
  return ids.length;
}

/** Applies SAYSO_RETENTION_DAYS. Persona memory and the audit log are kept. */
export async function deleteOldActions({ db, config: { retentionDays }, closing }: App): Promise<void> {
  while (
    retentionDays &&
    !closing.aborted &&
    (await db.$transaction((tx) => deleteBatch(tx, retentionDays))) === BATCH
  );
}
