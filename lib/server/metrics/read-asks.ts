import type { Range } from "@/lib/domain/metrics/calendar";
import { piecesOf } from "@/lib/domain/metrics/coverage";
import type { Source } from "@/lib/domain/metrics/savings";
import { Prisma } from "../db/generated/client";
import { ASK_COLUMNS, ASK_FACTS } from "./measures";
import type { Reading } from "./reading";
import { rowsIn } from "./sql";

export interface ReviewerWork {
  name: string;
  decisions: number;
  /** Clock hours with a decision, and the most decisions in ten minutes of the clock. */
  hours: number;
  peak: number;
}

export interface AskDetails {
  /** Most Asks first. */
  sources: Source[];
  reviewers: ReviewerWork[];
  medianMs: number | null;
  p90Ms: number | null;
}

export async function readAsks({ tx, scope, coverage }: Reading, period: Range): Promise<AskDetails> {
  const pieces = piecesOf(period, coverage);
  const copied = pieces.filter(({ source }) => source !== "live");
  const live = pieces.filter(({ source }) => source === "live");
  const asks = Prisma.sql`
    WITH asks (${ASK_COLUMNS}) AS (
      SELECT ${ASK_COLUMNS} FROM ${rowsIn("MetricAsk", copied)} WHERE ${scope}
      UNION ALL SELECT ${ASK_FACTS} FROM ${rowsIn("Action", live)} WHERE a.route = 'ask' AND ${scope}
    )`;
  const sources = await tx.$queryRaw<Source[]>`${asks}
    SELECT persona, service, tool, cause, count(*)::int AS asks, count(*) FILTER (WHERE repeat)::int AS repeats,
      count(*) FILTER (WHERE response = 'approve')::int AS accepted,
      count(*) FILTER (WHERE response <> 'approve')::int AS corrected
    FROM asks GROUP BY persona, service, tool, cause ORDER BY asks DESC, service, tool, persona, cause`;
  const reviewers = await tx.$queryRaw<ReviewerWork[]>`${asks}, windows AS (
      SELECT reviewer, floor((round(date_part('epoch', at) * 1000) + "waitMs") / 600000)::int AS slot, count(*) AS decisions
      FROM asks WHERE reviewer IS NOT NULL GROUP BY 1, 2
    ), hours AS (
      SELECT reviewer, sum(decisions::int) AS decisions, max(decisions) AS peak FROM windows GROUP BY reviewer, slot / 6
    )
    SELECT reviewer AS name, sum(decisions)::int AS decisions, count(*)::int AS hours, max(peak)::int AS peak
    FROM hours GROUP BY reviewer ORDER BY reviewer`;
  const [waits] = await tx.$queryRaw<[Pick<AskDetails, "medianMs" | "p90Ms">]>`${asks}
    SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY "waitMs") AS "medianMs",
      percentile_cont(0.9) WITHIN GROUP (ORDER BY "waitMs") AS "p90Ms" FROM asks`;
  return { sources, reviewers, ...waits };
}
