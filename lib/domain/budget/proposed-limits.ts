/** Fewer runs than this say little about a service. */
export const LEAST_RUNS = 20;
const SHARE_THAT_FITS = 0.95;
const HEADROOM = 1.25;

export interface Usage {
  /** What each run needed, in cents: its charges, or its largest single loss if that is more. */
  runs: number[];
  /** What each agent was charged in its busiest 24 hours, in cents. */
  days: number[];
}

/** Limits, in the service's unit, under which 95% of past runs and every past day fit, with a quarter to spare. */
export function proposeLimits({ runs, days }: Usage): { run: number; day: number } | null {
  if (runs.length < LEAST_RUNS) return null;
  const typical = runs.toSorted((a, b) => a - b)[Math.ceil(runs.length * SHARE_THAT_FITS) - 1] ?? 0;
  const run = roundUp((typical * HEADROOM) / 100);
  const busiest = days.reduce((most, day) => Math.max(most, day), 0);
  return { run, day: Math.max(run, roundUp((busiest * HEADROOM) / 100)) };
}

/** To two significant digits, and at least 1. */
function roundUp(amount: number): number {
  const step = 10 ** Math.max(0, Math.floor(Math.log10(Math.max(1, amount))) - 1);
  return Math.max(1, Math.ceil(amount / step) * step);
}
