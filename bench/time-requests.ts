import type { Sayso } from "./seed/sample";

const ROUNDS = 7;

/** The sizes on the command line, else the two that the docs report. */
export const sizesToSeed = (): number[] =>
  process.argv.length > 2 ? process.argv.slice(2).map(Number) : [100_000, 1_000_000];

/** Prints how long each GET takes, the first time and at the median. */
export async function timeRequests(caller: Sayso["admin"], size: number, paths: string[]): Promise<void> {
  console.log("| Actions | Request | First, ms | Median, ms |\n|---|---|---|---|");
  for (const path of paths) {
    const times: number[] = [];
    for (let round = 0; round < ROUNDS; round++) {
      const start = performance.now();
      const { status, text } = await caller.get(path);
      if (status !== 200) throw new Error(`${path} answered ${status}: ${text}`);
      times.push(Math.round(performance.now() - start));
    }
    console.log(`| ${size} | ${path} | ${times[0]} | ${times.toSorted((a, b) => a - b)[ROUNDS >> 1]} |`);
  }
}
