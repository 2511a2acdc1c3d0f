/** The chance that one bound, or one certificate, is wrong. */
export const RISK = 0.05;

/** A share with its bounds. Each bound holds with 95% confidence, so the two together hold with 90%. */
export interface Estimate {
  rate: number;
  low: number;
  high: number;
}

/** Stirling's series is exact to double precision from here on. */
const STIRLING_FROM = 30;

function logFactorial(n: number): number {
  if (n < STIRLING_FROM) return n < 2 ? 0 : Math.log(n) + logFactorial(n - 1);
  const series = 1 / (12 * n) - 1 / (360 * n ** 3) + 1 / (1260 * n ** 5);
  return n * Math.log(n) - n + Math.log(2 * Math.PI * n) / 2 + series;
}

/** The chance of at most `k` hits in `n` tries that each hit with chance `p`. */
export function binomialCdf(k: number, n: number, p: number): number {
  if (k < 0) return 0;
  if (k >= n || p <= 0) return 1;
  if (p >= 1) return 0;
  // Sum the tail that leads away from the mode: its terms only shrink, so the sum can stop early.
  if (k >= (n + 1) * p && n - k - 1 < (n + 1) * (1 - p)) return 1 - lowerTail(n - k - 1, n, 1 - p);
  return lowerTail(k, n, p);
}

function lowerTail(k: number, n: number, p: number): number {
  const ways = logFactorial(n) - logFactorial(k) - logFactorial(n - k);
  let term = Math.exp(ways + k * Math.log(p) + (n - k) * Math.log1p(-p));
  let sum = 0;
  for (let hits = k; term > sum * Number.EPSILON; hits--) {
    sum += term;
    term *= (hits * (1 - p)) / ((n - hits + 1) * p);
  }
  return Math.min(1, sum);
}

/** Clopper and Pearson's exact one-sided bound on a chance, after `k` hits in `n` tries. */
export function upperBound(k: number, n: number): number {
  if (k >= n) return 1;
  let [low, high] = [k / n, 1];
  while (high - low > 1e-10) {
    const middle = (low + high) / 2;
    if (binomialCdf(k, n, middle) > RISK) low = middle;
    else high = middle;
  }
  return high;
}

/** Null without any tries. */
export function estimate(k: number, n: number): Estimate | null {
  return n === 0 ? null : { rate: k / n, low: 1 - upperBound(n - k, n), high: upperBound(k, n) };
}

/**
 * The under-ask rate where every needed Ask is known, but misses only among the share `drawRate` that was checked.
 * The bounds are those of the sample, with its odds scaled up by the draw.
 */
export function estimateFromDraws(misses: number, neededAsks: number, drawRate: number): Estimate | null {
  const seen = estimate(misses, misses + neededAsks);
  if (!seen || !(drawRate > 0)) return null;
  const scaled = (share: number): number => share / (share + drawRate * (1 - share));
  return { rate: scaled(seen.rate), low: scaled(seen.low), high: scaled(seen.high) };
}
