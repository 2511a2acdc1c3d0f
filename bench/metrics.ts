// Usage: npx tsx bench/metrics.ts [ACTIONS…]
// How long the manager's dashboard waits for its data, on PostgreSQL.
import { addDays } from "@/lib/domain/metrics/calendar";
import { rollUpMetrics } from "@/lib/server/metrics/roll-up";
import { startSeeded } from "./seed-actions";
import { sizesToSeed, timeRequests } from "./time-requests";

const today = new Date().toISOString().slice(0, 10);
const last = (days: number, timeZone = "America/New_York"): string =>
  `from=${addDays(today, 1 - days)}&to=${addDays(today, 1)}&timeZone=${timeZone}`;

const PATHS = [
  `/metrics?${last(7)}`,
  `/metrics?${last(30)}`,
  `/metrics?${last(30, "Asia/Kolkata")}`,
  `/metrics?${last(30)}&service=billing&persona=team-3`,
  `/metrics?${last(90)}`,
  "/metrics",
  "/suggestions",
  `/metrics/actions?${last(30)}&count=misses`,
];

for (const size of sizesToSeed()) {
  const { app, db, manager, close } = await startSeeded(size);
  try {
    const start = performance.now();
    await rollUpMetrics(app);
    await db.$executeRaw`VACUUM ANALYZE "MetricTally", "MetricAsk", "MetricStale"`;
    console.log(`Tallying ${size} actions from nothing took ${Math.round((performance.now() - start) / 1000)} s.`);
    await timeRequests(manager, size, PATHS);
  } finally {
    await close();
  }
}
