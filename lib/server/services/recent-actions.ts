import { DEFAULT_BUDGET, type ServiceSettings } from "@/lib/contract/services";
import type { Opinion } from "@/lib/contract/tuning";
import { reachOf } from "@/lib/domain/calibration/reach";
import type { PastAction } from "@/lib/domain/calibration/replay";
import { toCents } from "@/lib/domain/money";
import type { RoutingFacts } from "@/lib/domain/routing";
import { verdictOf } from "../actions/action-row";
import type { Db } from "../db/client";
import { settingsOf } from "./load-service";
import type { RoutingBasis } from "./routing-basis";

/** The what-if reads this many of a service's latest actions, however long its history. */
const WINDOW = 3_000;

export interface RecentAction extends PastAction {
  id: string;
  q: number | null;
  opinion: Opinion;
}

interface Row {
  id: string;
  at: number;
  agentId: string;
  accountId: string;
  shadow: boolean;
  booked: boolean;
  q: number | null;
  verdict: string;
  decision: string | null;
  edited: boolean;
  label: string | null;
}

function opinionOf({ label, decision, edited }: Row): Opinion {
  if (label) return label === "execute" ? "couldRun" : "needed";
  if (!decision) return "unreviewed";
  return decision === "approve" && !edited ? "approved" : "stopped";
}

type Limits = ServiceSettings["budget"];

/** The balance that an action would have found under today's limits. Top-ups and refunds stay as they happened. */
function underLimits(found: RoutingFacts["budget"], then: Limits, now: Limits): RoutingFacts["budget"] {
  const raised = (account: "run" | "day"): number =>
    toCents((now ?? DEFAULT_BUDGET)[account]) - toCents((then ?? DEFAULT_BUDGET)[account]);
  return {
    ...found,
    enforced: now !== null,
    limit: found.limit + raised("run"),
    remaining: found.remaining + raised("run"),
    dayRemaining: found.dayRemaining + raised("day"),
  };
}

/** Oldest first. Another model's scores say nothing of this one's, and a reopened action was never routed. */
export async function recentActions(
  db: Db,
  { service, model, settings, rules }: RoutingBasis,
): Promise<RecentAction[]> {
  const rows = await db.$queryRaw<Row[]>`
    SELECT id, (extract(epoch FROM "createdAt") * 1000)::float8 AS at, "agentId", "accountId", q, verdict, decision,
      "wouldRoute" IS NOT NULL AS shadow, coalesce("wouldRoute", route) = 'execute' AS booked,
      "proposedArgs" IS NOT NULL AS edited,
      CASE WHEN "drawRate" IS NOT NULL THEN (SELECT label FROM "SpotCheck" WHERE "actionId" = id) END AS label
    FROM (SELECT * FROM "Action" WHERE service = ${service} ORDER BY seq DESC LIMIT ${WINDOW}) latest
    WHERE "reopensId" IS NULL AND (q IS NULL OR model IS NOT DISTINCT FROM ${model}::text)
    ORDER BY seq`;
  const routed = rows.map((row) => ({ row, ...verdictOf(row) }));
  const versions = await db.serviceVersion.findMany({
    where: { service, version: { in: [...new Set(routed.map(({ serviceVersion }) => serviceVersion))] } },
    select: { version: true, settings: true },
  });
  const limits = new Map(versions.map((each) => [each.version, settingsOf(each.settings).budget]));
  return routed.map(({ row, facts, serviceVersion }) => ({
    id: row.id,
    at: row.at,
    q: row.q,
    opinion: opinionOf(row),
    reach: reachOf(facts, rules),
    budget: underLimits(facts.budget, limits.get(serviceVersion) ?? null, settings.budget),
    booked: row.booked,
    runAccount: row.accountId,
    dayAccount: `${row.agentId} ${row.shadow}`,
  }));
}
