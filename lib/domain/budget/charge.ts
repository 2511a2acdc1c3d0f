const MILLION = 1_000_000n;
/** The worst 5% of runs, in millionths. */
const TAIL = 50_000n;
/** Even a perfect undo takes somebody's time. */
const LEAST_SHARE_LOST = 50_000n;
const LEAST_CHANCE = 0.001;
const RULE_CHANCE = 0.01;
/** Keeps the largest charge, twenty times the loss, far below 2^53 cents. */
export const MAX_STAKE = 1e11;

export interface Risk {
  /** The chance that the action is not what was wanted. */
  p: number;
  phi: number;
  /** In the service's unit; 0 for a read. */
  stake: number;
  /** Charges p / 0.05 even above 1, which keeps the bound for an agent that adapts. */
  strict: boolean;
}

/** In whole cents. */
export interface Price {
  loss: number;
  charge: number;
}

export function toMillionth(value: number): number {
  return Math.round(value * 1e6) / 1e6;
}

/** One action's own CVaR at 95%. Integers, because in floats 400 × (1 − 0.855) rounds up a cent too far. */
export function chargeFor({ p, phi, stake, strict }: Risk): Price {
  const chance = millionths(within(p, LEAST_CHANCE, 1, 1));
  const lostShare = MILLION - millionths(within(phi, 0, 1, 0));
  const loss =
    millionths(within(stake, 0, MAX_STAKE, MAX_STAKE)) * (lostShare > LEAST_SHARE_LOST ? lostShare : LEAST_SHARE_LOST);
  const perCent = (MILLION * MILLION) / 100n;
  return {
    loss: divideUp(loss, perCent),
    charge: divideUp(loss * (strict || chance < TAIL ? chance : TAIL), perCent * TAIL),
  };
}

/** `covered` says that an allow rule covers the action. */
export function chanceWrong({ pExecute, covered }: { pExecute: number; covered: boolean }): number {
  return toMillionth(within(1 - pExecute, LEAST_CHANCE, covered ? RULE_CHANCE : 1, 1));
}

/** The risk left in an action that a reviewer approved, in cents. `reviewerMiss` is the chance that a bad one passes. */
export function approvedExposure(risk: Risk, reviewerMiss: number): number {
  const wrongAndPassed = risk.p * reviewerMiss;
  return chargeFor({ ...risk, p: wrongAndPassed / (wrongAndPassed + 1 - risk.p) }).charge;
}

/** NaN takes the `worst` value, so that a broken input never makes an action cheap. */
function within(value: number, least: number, most: number, worst: number): number {
  return Number.isNaN(value) ? worst : Math.min(most, Math.max(least, value));
}

function millionths(value: number): bigint {
  return BigInt(value.toFixed(6).replace(".", ""));
}

function divideUp(dividend: bigint, divisor: bigint): number {
  return Number((dividend + divisor - 1n) / divisor);
}
