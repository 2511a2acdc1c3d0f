export interface Timings {
  add(milliseconds: number): void;
  /** Undefined until there is one. */
  quantile(share: number): number | undefined;
}

/** The latest few durations. */
export function timings(kept: number): Timings {
  const latest: number[] = [];
  let count = 0;
  return {
    add(milliseconds) {
      latest[count++ % kept] = milliseconds;
    },
    quantile: (share) => latest.toSorted((a, b) => a - b)[Math.ceil(share * latest.length) - 1],
  };
}
