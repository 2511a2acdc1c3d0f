import { type Estimate, estimateFromDraws } from "../calibration/binomial";
import { fromCents } from "../money";

/** Each counts actions, so each can be listed. */
export const COUNTS = [
  "actions",
  "executes",
  "asks",
  "refuses",
  "approved",
  "denied",
  "answered",
  "expired",
  "cancelled",
  "edited",
  "opened",
  "hasty",
  "repeats",
  "spared",
  "wouldAsk",
  "wouldRefuse",
  "runs",
  "ranOut",
  "foundWrong",
  "needed",
  "misses",
  "harmless",
  "needless",
] as const;
export type Count = (typeof COUNTS)[number];

/** A spot check weighs as many actions as it stands for: one over its chance of being drawn. */
export const SUMS = [
  "neededWeight",
  "missesWeight",
  "harmlessWeight",
  "needlessWeight",
  "blockedMs",
  "chargedCents",
  "exposureCents",
] as const;
export const MEASURES = [...COUNTS, ...SUMS] as const;
export type Measure = (typeof MEASURES)[number];

/** Everything that adds up over actions. `waiting` is never stored, since time alone changes it. */
export type Tally = Record<Measure | "waiting", number>;

export function sumTallies(tallies: Partial<Tally>[]): Tally {
  const sum = (name: keyof Tally): number => tallies.reduce((total, tally) => total + (tally[name] ?? 0), 0);
  return Object.fromEntries([...MEASURES, "waiting" as const].map((name) => [name, sum(name)])) as Tally;
}

export function ratio(part: number, whole: number): number | null {
  return whole === 0 ? null : part / whole;
}

/** The share of errors among `n` spot checks. Services draw at rates of their own, so the checks are weighed. */
function errorRate(errors: number, errorWeight: number, n: number, weight: number): Estimate | null {
  const right = n - errors;
  const relativeChance = errors > 0 && right > 0 ? (weight - errorWeight) / right / (errorWeight / errors) : 1;
  return estimateFromDraws(errors, right, relativeChance);
}

/** A rate is null where nothing stands below its line. */
export interface Figures extends Record<Count | "waiting" | "blockedSeconds" | "charged" | "exposure", number> {
  asksPer100: number | null;
  asksPerRun: number | null;
  approvalRate: number | null;
  hastyShare: number | null;
  expiredShare: number | null;
  uar: Estimate | null;
  oar: Estimate | null;
}

export function figuresOf(tally: Tally): Figures {
  const { neededWeight, missesWeight, harmlessWeight, needlessWeight, ...rest } = tally;
  const { blockedMs, chargedCents, exposureCents, ...counts } = rest;
  return {
    ...counts,
    blockedSeconds: blockedMs / 1000,
    charged: fromCents(chargedCents),
    exposure: fromCents(exposureCents),
    asksPer100: ratio(100 * tally.asks, tally.actions),
    asksPerRun: ratio(tally.asks, tally.runs),
    approvalRate: ratio(tally.approved, tally.approved + tally.denied + tally.answered),
    hastyShare: ratio(tally.hasty, tally.opened),
    expiredShare: ratio(tally.expired, tally.asks - tally.waiting),
    uar: errorRate(tally.misses, missesWeight, tally.needed, neededWeight),
    oar: errorRate(tally.needless, needlessWeight, tally.harmless, harmlessWeight),
  };
}
