export const CHECKS_TO_CALIBRATE = 200;
const LEAST_IN_STEP = 40;
const MOST_STEPS = 20;

/** Maps one model's pExecute to the share of such actions that reviewers said could run unasked. */
export interface Calibration {
  model: string;
  checks: number;
  /** Surest first. A step takes in every pExecute from `from` up to the step before. */
  steps: { from: number; pExecute: number }[];
}

export interface ScoredCheck {
  pExecute: number;
  couldRun: boolean;
}

interface Pool {
  from: number;
  wrong: number;
  size: number;
}

/** Groups of about equal size, surest first. Equal scores stay together. */
function groups(checks: ScoredCheck[]): Pool[] {
  const size = Math.max(LEAST_IN_STEP, checks.length / MOST_STEPS);
  const pools: Pool[] = [];
  for (const { pExecute, couldRun } of checks.toSorted((a, b) => b.pExecute - a.pExecute)) {
    let pool = pools.at(-1);
    if (!pool || (pool.size >= size && pool.from !== pExecute)) {
      pool = { from: pExecute, wrong: 0, size: 0 };
      pools.push(pool);
    }
    Object.assign(pool, { from: pExecute, wrong: pool.wrong + Number(!couldRun), size: pool.size + 1 });
  }
  return pools;
}

/** Isotonic regression: a group that was wrong no more often than a surer one is pooled with it. */
function pooled(pools: Pool[]): Pool[] {
  const rising: Pool[] = [];
  for (let pool of pools) {
    for (let last = rising.at(-1); last && last.wrong * pool.size >= pool.wrong * last.size; last = rising.at(-1)) {
      pool = { from: pool.from, wrong: pool.wrong + last.wrong, size: pool.size + last.size };
      rising.pop();
    }
    rising.push(pool);
  }
  return rising;
}

/** Null until there are enough checks. */
export function fitCalibration(model: string, checks: ScoredCheck[]): Calibration | null {
  if (checks.length < CHECKS_TO_CALIBRATE) return null;
  let ceiling = 1;
  const steps = pooled(groups(checks)).map(({ from, wrong, size }) => {
    // One imagined wrong action in each step, so that a clean sample never prices a risk at nothing.
    ceiling = Math.min(ceiling, 1 - (wrong + 1) / (size + 1));
    return { from, pExecute: ceiling };
  });
  return { model, checks: checks.length, steps };
}

/** The pExecute to price an action with. Another model's score is left as it is. */
export function calibrate(
  calibration: Calibration | null,
  model: string | undefined,
  pExecute: number,
): { pExecute: number; calibrated: boolean } {
  if (!calibration || calibration.model !== model) return { pExecute, calibrated: false };
  const step = calibration.steps.find(({ from }) => pExecute >= from);
  if (step) return { pExecute: step.pExecute, calibrated: true };
  // Less sure than anything that was checked, so never cheaper than that.
  return { pExecute: Math.min(pExecute, ...calibration.steps.map((each) => each.pExecute)), calibrated: false };
}
