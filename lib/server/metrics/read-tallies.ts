import type { Range } from "@/lib/domain/metrics/calendar";
import { piecesOf } from "@/lib/domain/metrics/coverage";
import { MEASURES, type Measure, type Tally } from "@/lib/domain/metrics/tally";
import { Prisma } from "../db/generated/client";
import { ATTACHMENTS, measured, summed } from "./measures";
import type { Reading } from "./reading";
import { type BinnedPiece, instant, rowsIn, within } from "./sql";

export type GroupTally = Partial<Tally> & { service: string; persona: string; agent: string };

/** A group may come twice: once from tallies, once from actions. */
function tallies(scope: Prisma.Sql, pieces: BinnedPiece[], keys: string, names: readonly Measure[]): Prisma.Sql {
  const group = Prisma.raw(keys);
  const tallied = pieces.filter(({ source }) => source !== "live");
  const live = pieces.filter(({ source }) => source === "live");
  return Prisma.sql`
    SELECT ${group}, ${summed(names)} FROM ${rowsIn("MetricTally", tallied)} WHERE ${scope} GROUP BY ${group}
    UNION ALL
    SELECT ${group}, ${measured(names)} FROM ${rowsIn("Action", live)} ${ATTACHMENTS} WHERE ${scope} GROUP BY ${group}`;
}

/** Time alone changes a pending Ask: it blocks its agent for longer, and has expired before any loop says so. */
function pending({ scope, now }: Reading, period: Range): Prisma.Sql {
  return Prisma.sql`
    SELECT service, persona, agent,
      count(*) FILTER (WHERE "expiresAt" > ${instant(now)})::int AS waiting,
      count(*) FILTER (WHERE "expiresAt" <= ${instant(now)})::int AS expired,
      sum(greatest(0, round(date_part('epoch', least("expiresAt", ${instant(now)}) - "createdAt") * 1000))) AS "blockedMs"
    FROM "Action" a WHERE status = 'pending' AND ${within('"createdAt"', period)} AND ${scope}
    GROUP BY service, persona, agent`;
}

/** Parts that add up to a period's tally, each of one service, persona and agent. */
export async function readTallies(reading: Reading, period: Range): Promise<GroupTally[]> {
  const settled = tallies(reading.scope, piecesOf(period, reading.coverage), "a.service, a.persona, a.agent", MEASURES);
  return [
    ...(await reading.tx.$queryRaw<GroupTally[]>(settled)),
    ...(await reading.tx.$queryRaw<GroupTally[]>(pending(reading, period))),
  ];
}

/** For each bin, the parts of a tally of its routes. */
export async function readSeries({ tx, scope, coverage }: Reading, bins: Range[]): Promise<Partial<Tally>[][]> {
  const pieces = bins.flatMap((range, bin) => piecesOf(range, coverage).map((piece) => ({ ...piece, bin })));
  const query = tallies(scope, pieces, "piece.bin", ["actions", "executes", "asks", "refuses", "spared"]);
  const rows = await tx.$queryRaw<(Partial<Tally> & { bin: number })[]>(query);
  return bins.map((_, bin) => rows.filter((row) => row.bin === bin));
}
