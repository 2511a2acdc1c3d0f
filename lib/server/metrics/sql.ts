import type { Range } from "@/lib/domain/metrics/calendar";
import type { Piece } from "@/lib/domain/metrics/coverage";
import type { Tx } from "../db/client";
import { Prisma } from "../db/generated/client";

export function instant(time: number): Prisma.Sql {
  return Prisma.sql`${new Date(time).toISOString()}::text::timestamptz`;
}

export function within(column: string, { from, to }: Range): Prisma.Sql {
  return Prisma.sql`${Prisma.raw(column)} >= ${instant(from)} AND ${Prisma.raw(column)} < ${instant(to)}`;
}

/** A piece of the bin with that number. */
export type BinnedPiece = Piece & { bin?: number };

/** Each `piece` with the rows `a` of a table that fall in it. OFFSET 0 keeps that one index scan for each piece. */
export function rowsIn(table: "Action" | "MetricTally" | "MetricAsk", pieces: BinnedPiece[]): Prisma.Sql {
  const time = Prisma.raw(table === "Action" ? '"createdAt"' : "at");
  const described = pieces.map(({ from, to, source, bin }) => ({
    starts: new Date(from),
    ends: new Date(to),
    source,
    bin,
  }));
  return Prisma.sql`
    json_to_recordset(${JSON.stringify(described)}::text::json)
      AS piece (starts timestamptz, ends timestamptz, source text, bin int)
    CROSS JOIN LATERAL (
      SELECT * FROM ${Prisma.raw(`"${table}"`)} WHERE ${time} >= piece.starts AND ${time} < piece.ends
      ${table === "MetricTally" ? Prisma.sql`AND span = piece.source` : Prisma.empty} OFFSET 0
    ) a`;
}

/** The planner cannot see how few rows a piece holds. It would compile the query for seconds, and scan whole tables. */
export async function steerPlanner(tx: Tx): Promise<void> {
  await tx.$queryRaw`
    SELECT set_config('jit', 'off', true), set_config('work_mem', '64MB', true),
      set_config('enable_hashjoin', 'off', true), set_config('enable_mergejoin', 'off', true)`;
}
