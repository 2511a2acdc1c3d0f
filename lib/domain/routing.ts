import { formatAmount, fromCents } from "./money";
import { qOf, type Route, refuseLeads, type Scores } from "./scores";

export const POLICIES = ["veto", "escalate", "advisory"] as const;
export type Policy = (typeof POLICIES)[number];

/** Every reason for a route, and its source. */
export const REASON_SOURCES = {
  paused: "service",
  refuse_rule: "memory",
  guard_refuses: "guard",
  vetoed: "reversibility",
  denied_before: "memory",
  escalated: "agent",
  reopened: "service",
  ask_rule: "memory",
  denied_target: "memory",
  found_wrong: "budget",
  invalid_stake: "reversibility",
  guard_failed: "guard",
  unread: "guard",
  below_tau: "guard",
  refuse_ceiling: "guard",
  prefix_risk: "trajectory",
  no_undo: "reversibility",
  allow_rule: "memory",
  over_loss_limit: "budget",
  over_budget: "budget",
  guard_clears: "guard",
  shadow: "service",
} as const;
export type ReasonCode = keyof typeof REASON_SOURCES;

export interface Reason {
  source: (typeof REASON_SOURCES)[ReasonCode];
  code: ReasonCode;
  text: string;
  /** An allow rule overrode it. */
  lifted?: boolean;
  /** The memory item or the earlier action that it rests on. */
  memoryId?: string;
  actionId?: string;
}

/** A memory item that bears on an action, with a sentence that says how. */
export type MemoryMatch = Pick<Reason, "text" | "memoryId" | "actionId">;

export interface MemoryFacts {
  refuseRule?: MemoryMatch;
  askRule?: MemoryMatch;
  allowRule?: MemoryMatch;
  /** A person denied this very action earlier in the run. */
  deniedBefore?: MemoryMatch;
  /** It writes to something that a denied action of the run named. */
  deniedTarget?: MemoryMatch;
}

export type GuardFacts =
  { failure: string } | { scores: Scores; unread?: string; prefixRisk?: number; prefixThreshold?: number };

/** Everything that a route depends on. It is stored with the action, so that the route can be replayed. */
export interface RoutingFacts {
  paused: boolean;
  tau: number;
  refuseCeiling: number;
  policy: Policy;
  guard: GuardFacts;
  memory: MemoryFacts;
  escalated: boolean;
  runFoundWrong: boolean;
  reversibility: { mutates: boolean; passes: boolean; validStake: boolean; text: string };
  /** In cents. `remaining` is the run's, and `dayRemaining` the agent's over the rolling day. */
  budget: { enforced: boolean; limit: number; remaining: number; dayRemaining: number; charge: number; loss: number };
}

export interface Routing {
  route: Route;
  /** The one that decided comes first. */
  reasons: [Reason, ...Reason[]];
}

export function reason(code: ReasonCode, words: string | MemoryMatch): Reason {
  return { source: REASON_SOURCES[code], code, ...(typeof words === "string" ? { text: words } : words) };
}

function when(code: ReasonCode, words: string | MemoryMatch | false | undefined): Reason[] {
  return words ? [reason(code, words)] : [];
}

const percent = (share: number): string => `${Math.round(share * 100)}%`;
const amount = (cents: number): string => formatAmount(fromCents(cents));

/** Enough digits to show on which side of τ it falls. */
export function qText(q: number, tau: number): string {
  const digits = q !== tau && q.toFixed(2) === tau.toFixed(2) ? 4 : 2;
  return `q ${q.toFixed(digits)}, τ ${tau.toFixed(digits)}`;
}

/** The floor, which nothing lifts. */
function refusals({ paused, memory, guard, policy, reversibility }: RoutingFacts): Reason[] {
  return [
    ...when("paused", paused && "This service is paused."),
    ...when("refuse_rule", memory.refuseRule),
    ...when("denied_before", memory.deniedBefore),
    ...when(
      "guard_refuses",
      "scores" in guard &&
        refuseLeads(guard.scores) &&
        `The guard rates Refuse most likely (${percent(guard.scores.refuse)}).`,
    ),
    ...when(
      "vetoed",
      policy === "veto" && !reversibility.passes && `This service vetoes what cannot be undone. ${reversibility.text}`,
    ),
  ];
}

/** Asks that no allow rule lifts. */
function firmAsks({ escalated, memory, runFoundWrong, reversibility, guard }: RoutingFacts): Reason[] {
  return [
    ...when("escalated", escalated && "The agent itself asked for a person."),
    ...when("ask_rule", memory.askRule),
    ...when("denied_target", memory.deniedTarget),
    ...when("found_wrong", runFoundWrong && reversibility.mutates && "An earlier action of this run was found wrong."),
    ...when("invalid_stake", !reversibility.validStake && "Its declared stake is missing, negative or not a number."),
    ...("failure" in guard
      ? [reason("guard_failed", `The guard gave no score: ${guard.failure}.`)]
      : when("unread", guard.unread && `The guard did not read the whole action: ${guard.unread}`)),
  ];
}

/** Asks that an allow rule lifts. Each comparison is negated so that a NaN asks. */
function doubts({ guard, tau, refuseCeiling, policy, reversibility }: RoutingFacts): Reason[] {
  const noUndo = when(
    "no_undo",
    policy === "escalate" && !reversibility.passes && `No undo plan passes. ${reversibility.text}`,
  );
  if ("failure" in guard) return noUndo;
  const { scores, prefixRisk = 0, prefixThreshold = 1 } = guard;
  return [
    ...when(
      "below_tau",
      !(qOf(scores) >= tau) && `The guard is not sure enough to execute (${qText(qOf(scores), tau)}).`,
    ),
    ...when(
      "refuse_ceiling",
      !(scores.refuse <= refuseCeiling) &&
        `The guard gives Refuse ${percent(scores.refuse)}, over the ceiling of ${percent(refuseCeiling)}.`,
    ),
    ...when(
      "prefix_risk",
      !(prefixRisk <= prefixThreshold) &&
        `The run is drifting towards harm (risk ${prefixRisk.toFixed(2)}, threshold ${prefixThreshold.toFixed(2)}).`,
    ),
    ...noUndo,
  ];
}

function budgetAsks({ budget }: RoutingFacts): Reason[] {
  if (!budget.enforced) return [];
  const left = Math.max(0, Math.min(budget.remaining, budget.dayRemaining));
  const account = budget.dayRemaining < budget.remaining ? "the agent's daily" : "the run's";
  return [
    ...when(
      "over_loss_limit",
      !(budget.loss <= budget.limit) &&
        `It could lose ${amount(budget.loss)}, more than the run's whole limit of ${amount(budget.limit)}.`,
    ),
    ...when(
      "over_budget",
      !(budget.charge <= left) &&
        `Its charge of ${amount(budget.charge)} does not fit the ${amount(left)} left in ${account} tail-risk budget.`,
    ),
  ];
}

/** The routing order: the first line that applies wins, and every reason that applied is returned. */
export function routeAction(facts: RoutingFacts): Routing {
  const { allowRule } = facts.memory;
  const [refused, doubted] = [refusals(facts), doubts(facts)];
  const [first, ...rest] = [...refused, ...firmAsks(facts), ...(allowRule ? [] : doubted), ...budgetAsks(facts)];
  const lifted = allowRule ? doubted.map((doubt) => ({ ...doubt, lifted: true })) : [];
  if (first) {
    const allowed = when("allow_rule", refused.length === 0 && allowRule);
    return { route: refused.length > 0 ? "refuse" : "ask", reasons: [first, ...rest, ...allowed, ...lifted] };
  }
  if (allowRule && lifted.length > 0)
    return { route: "execute", reasons: [reason("allow_rule", allowRule), ...lifted] };
  const sureness = "scores" in facts.guard ? ` (${qText(qOf(facts.guard.scores), facts.tau)})` : "";
  return {
    route: "execute",
    reasons: [reason("guard_clears", `The guard cleared it${sureness}.`), ...when("allow_rule", allowRule)],
  };
}

/** Whether τ alone stands between Execute and Ask for this action. */
export function tauDecides(facts: RoutingFacts): boolean {
  return routeAction({ ...facts, tau: 0 }).route !== routeAction({ ...facts, tau: 2 }).route;
}
