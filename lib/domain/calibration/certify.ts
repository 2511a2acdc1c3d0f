import { binomialCdf, RISK, upperBound } from "./binomial";
import { countRouted, type Reach } from "./reach";

export type Certificate =
  | { tau: number; misses: number; upperBound: number }
  /** `moreNeeded` further checks that needed a person would certify the strictest τ, if none of them is missed. */
  | { tau: null; moreNeeded: number };

const STRICTEST = 0.99;
const GRID = Array.from({ length: 99 }, (_, step) => (99 - step) / 100);

function passes(misses: number, checks: number, target: number): boolean {
  return binomialCdf(misses, checks, target) <= RISK;
}

function checksToPass(misses: number, target: number): number {
  let checks = Math.ceil(misses / target);
  while (!passes(misses, checks, target)) checks++;
  return checks;
}

/**
 * The lowest τ whose under-ask rate is at most `target`, with 95% confidence, from the spot checks that needed a person.
 * The grid is fixed and the walk stops at the first failure, so its many tests risk no more than one.
 */
export function certify(needed: Reach[], target: number): Certificate {
  const missesAt = (tau: number): number => countRouted(needed, tau, "execute");
  const failure = GRID.findIndex((tau) => !passes(missesAt(tau), needed.length, target));
  const tau = failure === -1 ? GRID.at(-1) : GRID[failure - 1];
  if (tau === undefined) return { tau: null, moreNeeded: checksToPass(missesAt(STRICTEST), target) - needed.length };
  return { tau, misses: missesAt(tau), upperBound: upperBound(missesAt(tau), needed.length) };
}

/** Few enough that old checks cannot hide a change in the traffic. */
export const LIVE_CHECKS = 100;

export interface MissWarning {
  misses: number;
  checks: number;
  /** Too many to be chance. */
  significant: boolean;
}

/** Set where the latest checks that needed a person, given newest first, miss the target at this τ. */
export function missWarning(needed: Reach[], tau: number, target: number): MissWarning | null {
  const latest = needed.slice(0, LIVE_CHECKS);
  const [misses, checks] = [countRouted(latest, tau, "execute"), latest.length];
  if (!(misses / checks > target)) return null;
  return { misses, checks, significant: 1 - binomialCdf(misses - 1, checks, target) <= RISK };
}
