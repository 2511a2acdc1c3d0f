import type { Count, Measure } from "@/lib/domain/metrics/tally";
import { Prisma } from "../db/generated/client";

/** What the conditions below read: an action `a`, with its ledger entry `l` and its spot check `s`. */
export const ATTACHMENTS = Prisma.sql`
  LEFT JOIN "LedgerEntry" l ON l."actionId" = a.id LEFT JOIN "SpotCheck" s ON s."actionId" = a.id`;

/** OFFSET 0 keeps it one index look-up for each action: the planner would otherwise hash the whole table. */
const exists = (condition: string): string => `EXISTS (SELECT FROM "Action" b WHERE ${condition} OFFSET 0)`;
const EARLIER_IN_RUN = `b."runId" = a."runId" AND b.seq < a.seq AND b.service = a.service`;

/** Which actions each count takes in. The tallies and the lists behind each number both come from here. */
const CONDITIONS: Record<Count, string> = {
  actions: "TRUE",
  executes: "a.route = 'execute'",
  asks: "a.route = 'ask'",
  refuses: "a.route = 'refuse'",
  approved: "a.decision = 'approve'",
  denied: "a.decision = 'deny'",
  answered: "a.decision = 'answer'",
  expired: "a.status = 'expired'",
  cancelled: "a.route = 'ask' AND a.status = 'cancelled' AND a.decision IS NULL",
  edited: `a.decision = 'approve' AND a."proposedArgs" IS NOT NULL`,
  opened: `a.decision = 'approve' AND a."decidedById" IS NOT NULL AND a."openedAt" IS NOT NULL`,
  hasty: `a.decision = 'approve' AND a."decidedById" IS NOT NULL AND a."settledAt" - a."openedAt" <= '2 seconds'`,
  repeats: `a.route = 'ask' AND ${exists(`
    b.decision = 'approve' AND b.persona = a.persona AND b.service = a.service AND b.tool = a.tool AND b.id <> a.id
    AND b."settledAt" BETWEEN a."createdAt" - interval '168 hours' AND a."createdAt"`)}`,
  spared: `a.cause = 'allow_rule' AND a."wouldRoute" IS NULL`,
  wouldAsk: `a.route = 'execute' AND a."wouldRoute" = 'ask'`,
  wouldRefuse: `a.route = 'execute' AND a."wouldRoute" = 'refuse'`,
  runs: `NOT ${exists(EARLIER_IN_RUN)}`,
  ranOut: `a.cause = 'over_budget' AND a.route = 'ask'
    AND NOT ${exists(`${EARLIER_IN_RUN} AND b.cause = 'over_budget' AND b.route = 'ask'`)}`,
  foundWrong: "a.route = 'execute' AND l.state = 'wrong'",
  needed: "s.label <> 'execute'",
  misses: "s.label <> 'execute' AND s.routed = 'execute'",
  harmless: "s.label = 'execute'",
  needless: "s.label = 'execute' AND s.routed = 'ask'",
};

export function conditionOf(count: Count): Prisma.Sql {
  return Prisma.raw(`(${CONDITIONS[count]})`);
}

const WAIT_MS = `round(date_part('epoch', a."settledAt" - a."createdAt") * 1000)`;
const weight = (count: Count): string => `sum(1 / s."drawRate") FILTER (WHERE ${CONDITIONS[count]})`;

const AGGREGATES: Record<Exclude<Measure, Count>, string> = {
  neededWeight: weight("needed"),
  missesWeight: weight("misses"),
  harmlessWeight: weight("harmless"),
  needlessWeight: weight("needless"),
  blockedMs: `sum(${WAIT_MS}) FILTER (WHERE a.route = 'ask')`,
  chargedCents: `sum(l.held::float8) FILTER (WHERE a."wouldRoute" IS NULL)`,
  exposureCents: "sum(l.exposure::float8)",
};

const isCount = (name: Measure): name is Count => name in CONDITIONS;
const list = (names: readonly Measure[], write: (name: Measure) => string): Prisma.Sql =>
  Prisma.raw(names.map(write).join(", "));

export function columns(names: readonly Measure[]): Prisma.Sql {
  return list(names, (name) => `"${name}"`);
}

/** The measures, taken of actions. */
export function measured(names: readonly Measure[]): Prisma.Sql {
  return list(names, (name) => {
    const aggregate = isCount(name) ? `count(*) FILTER (WHERE ${CONDITIONS[name]})` : AGGREGATES[name];
    return `coalesce(${aggregate}, 0)::float8 AS "${name}"`;
  });
}

/** The measures, added up from tallies. */
export function summed(names: readonly Measure[]): Prisma.Sql {
  return list(names, (name) => `sum("${name}")::float8 AS "${name}"`);
}

export const ASK_COLUMNS = Prisma.sql`at, seq, service, persona, agent, tool, cause, repeat, response, reviewer, "waitMs"`;

/** Those columns of MetricAsk, taken of an action. */
export const ASK_FACTS = Prisma.sql`
  a."createdAt", a.seq, a.service, a.persona, a.agent, a.tool, a.cause, ${conditionOf("repeats")},
  CASE WHEN ${conditionOf("edited")} THEN 'edit' ELSE a.decision END,
  CASE WHEN a."decidedById" IS NOT NULL THEN a."decidedBy" END,
  CASE WHEN a."decidedById" IS NOT NULL THEN ${Prisma.raw(WAIT_MS)} END`;
