import { DAY_MS, HOUR_MS } from "@/lib/domain/metrics/calendar";
import { type Coverage, floorTo } from "@/lib/domain/metrics/coverage";
import { groupBy } from "@/lib/domain/metrics/group-by";
import { MEASURES } from "@/lib/domain/metrics/tally";
import type { Store } from "../app";
import { databaseNow, type Tx } from "../db/client";
import { Prisma } from "../db/generated/client";
import { ASK_COLUMNS, ASK_FACTS, ATTACHMENTS, columns, measured, summed } from "./measures";
import { instant, rowsIn, steerPlanner, within } from "./sql";

const THROUGH = "metrics-through";
/** The triggers skip an action's first five minutes, and a transaction that they skipped may take two more to commit. */
const SETTLING_MS = 10 * 60_000;
/** It divides a day. The embedded database answers nobody else during a transaction. */
const HOURS_AT_ONCE = 6;

/** One statement, since moving `through` and marking the hours that it passes happen together. */
export async function readCoverage(db: Tx): Promise<Coverage> {
  const [{ through, stale }] = await db.$queryRaw<[{ through: string | null; stale: string | null }]>`
    SELECT (SELECT value FROM "Setting" WHERE name = ${THROUGH}) AS through,
      (SELECT json_agg(date_part('epoch', hour) * 1000 ORDER BY hour)::text
        FROM (SELECT DISTINCT hour FROM "MetricStale") hours) AS stale`;
  return { through: Number(through ?? 0), stale: JSON.parse(stale ?? "[]") };
}

async function lock(tx: Tx): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('sayso.metrics'))`;
}

/** Takes in the hours that have settled, as stale ones. */
async function advance(tx: Tx, settled: number): Promise<void> {
  await lock(tx);
  const { through } = await readCoverage(tx);
  if (through >= settled) return;
  await tx.$executeRaw`
    INSERT INTO "MetricStale" (hour, writer)
    SELECT DISTINCT date_bin('1 hour', "createdAt", timestamptz 'epoch'), 'roll-up' FROM "Action"
    WHERE ${within('"createdAt"', { from: through, to: settled })} ON CONFLICT DO NOTHING`;
  const value = String(settled);
  await tx.setting.upsert({ where: { name: THROUGH }, create: { name: THROUGH, value }, update: { value } });
}

/** Tallies some hours of one UTC day again, and then that day. */
async function tallyHours(tx: Tx, day: number, hours: number[]): Promise<void> {
  await lock(tx);
  // The marks go first: a change that the statements below cannot yet see leaves a mark that this cannot see either.
  const marked = await tx.$executeRaw`DELETE FROM "MetricStale" WHERE hour IN (${Prisma.join(hours.map(instant))})`;
  if (marked === 0) return;
  await steerPlanner(tx);
  const ranges = hours.map((from) => ({ from, to: from + HOUR_MS }));
  const inHours = Prisma.join(
    ranges.map((hour) => within("at", hour)),
    " OR ",
  );
  const actions = rowsIn(
    "Action",
    ranges.map((hour) => ({ source: "live", ...hour })),
  );
  await tx.$executeRaw`
    WITH asks AS (DELETE FROM "MetricAsk" WHERE ${inHours})
    DELETE FROM "MetricTally" WHERE (span = 'hour' AND (${inHours})) OR (span = 'day' AND at = ${instant(day)})`;
  await tx.$executeRaw`
    WITH asks AS (INSERT INTO "MetricAsk" (${ASK_COLUMNS}) SELECT ${ASK_FACTS} FROM ${actions} WHERE a.route = 'ask')
    INSERT INTO "MetricTally" (span, at, service, persona, agent, ${columns(MEASURES)})
    SELECT 'hour', piece.starts, a.service, a.persona, a.agent, ${measured(MEASURES)}
    FROM ${actions} ${ATTACHMENTS} GROUP BY piece.starts, a.service, a.persona, a.agent`;
  await tx.$executeRaw`
    INSERT INTO "MetricTally" (span, at, service, persona, agent, ${columns(MEASURES)})
    SELECT 'day', ${instant(day)}, service, persona, agent, ${summed(MEASURES)}
    FROM "MetricTally" WHERE span = 'hour' AND ${within("at", { from: day, to: day + DAY_MS })}
    GROUP BY service, persona, agent`;
}

/** Tallies every settled hour that needs it, in short transactions. It only saves time: readers count the rest. */
export async function rollUpMetrics({ db, closing }: Store & { closing?: AbortSignal }): Promise<void> {
  const settled = floorTo((await databaseNow(db)).getTime() - SETTLING_MS, HOUR_MS);
  let coverage = await readCoverage(db);
  if (coverage.through < settled) {
    await db.$transaction((tx) => advance(tx, settled));
    coverage = await readCoverage(db);
  }
  const due = coverage.stale.filter((hour) => hour < coverage.through).reverse();
  for (const hours of groupBy(due, (hour) => String(floorTo(hour, HOURS_AT_ONCE * HOUR_MS))).values()) {
    if (closing?.aborted) return;
    await db.$transaction((tx) => tallyHours(tx, floorTo(hours[0], DAY_MS), hours));
  }
}
