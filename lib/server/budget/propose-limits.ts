import type { LimitProposal } from "@/lib/contract/budget";
import { LEAST_RUNS, proposeLimits } from "@/lib/domain/budget/proposed-limits";
import { toCents } from "@/lib/domain/money";
import { type Actor, authorize } from "../actor";
import type { Store } from "../app";

const RECENT_ACTIONS = 20_000;

/** From the writes that the service's recent runs executed unreviewed, or would have but for the budget. */
export async function proposeServiceLimits({ db }: Store, actor: Actor, service: string): Promise<LimitProposal> {
  authorize(actor, "administer", { service });
  const rows = await db.$queryRaw<{ isRun: boolean; cents: number }[]>`
    WITH recent AS (SELECT * FROM "Action" WHERE service = ${service} ORDER BY seq DESC LIMIT ${RECENT_ACTIONS}),
    wanted AS (
      SELECT "runId", "agentId", "createdAt", charge, loss FROM recent
      WHERE charge > 0 AND (coalesce("wouldRoute", route) = 'execute' OR cause IN ('over_budget', 'over_loss_limit'))
    )
    SELECT true AS "isRun", greatest(sum(charge), max(loss))::float8 AS cents FROM wanted GROUP BY "runId"
    UNION ALL
    SELECT false, max(rolling)::float8 FROM (
      SELECT "agentId", sum(charge) OVER (PARTITION BY "agentId" ORDER BY "createdAt" RANGE interval '24 hours' PRECEDING) AS rolling
      FROM wanted
    ) AS days GROUP BY "agentId"`;
  const centsOf = (isRun: boolean): number[] => rows.filter((row) => row.isRun === isRun).map(({ cents }) => cents);
  const runs = centsOf(true);
  const limits = proposeLimits({ runs, days: centsOf(false) });
  const wouldAsk = limits ? runs.filter((cents) => cents > toCents(limits.run)).length : 0;
  return { runs: runs.length, runsNeeded: LEAST_RUNS, limits, wouldAsk };
}
