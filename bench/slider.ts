// Usage: npx tsx bench/slider.ts [ACTIONS…]
// How long the admin's pages wait for their data, on PostgreSQL.
import { startSeeded } from "./seed-actions";

const PATHS = [
  "/services/billing/tuning",
  "/services/billing/what-if?tau=0.9",
  "/service-overviews",
  "/spot-checks?limit=1",
];
const ROUNDS = 7;
const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [100_000, 1_000_000];

console.log("| Actions | Request | First, ms | Median, ms |\n|---|---|---|---|");
for (const size of sizes) {
  const { admin, close } = await startSeeded(size);
  try {
    for (const path of PATHS) {
      const times: number[] = [];
      for (let round = 0; round < ROUNDS; round++) {
        const start = performance.now();
        const { status, text } = await admin.get(path);
        if (status !== 200) throw new Error(`${path} answered ${status}: ${text}`);
        times.push(Math.round(performance.now() - start));
      }
      console.log(`| ${size} | ${path} | ${times[0]} | ${times.toSorted((a, b) => a - b)[ROUNDS >> 1]} |`);
    }
  } finally {
    await close();
  }
}
