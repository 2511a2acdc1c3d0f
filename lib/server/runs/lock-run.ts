import type { Tx } from "../db/client";

/** Creates or locks a run, so that its actions are routed one at a time, and returns the database's clock. */
export async function lockRun(
  tx: Tx,
  run: { id: string; agentId: string; name: string },
): Promise<{ now: Date; foundWrong: boolean }> {
  const [row] = await tx.$queryRaw<[{ lastAt: Date; foundWrong: boolean }]>`
    INSERT INTO "Run" (id, "agentId", name, "createdAt", "lastAt")
    VALUES (${run.id}, ${run.agentId}, ${run.name}, date_trunc('milliseconds', clock_timestamp()), date_trunc('milliseconds', clock_timestamp()))
    ON CONFLICT (id) DO UPDATE SET "lastAt" = date_trunc('milliseconds', clock_timestamp())
    RETURNING "lastAt", "foundWrong"`;
  return { now: row.lastAt, foundWrong: row.foundWrong };
}
