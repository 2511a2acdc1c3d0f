// Usage: npm run bench:history [-- ACTIONS]
// How long history waits for a page under each filter, on PostgreSQL, beside a page with none.
import type { SummaryPage } from "@/lib/contract/action-list";
import { startSeeded } from "./seed-actions";

const size = Number(process.argv[2] ?? 1_000_000);
const ROUNDS = 5;
const daysAgo = (days: number): string => new Date(Date.now() - days * 86_400_000).toISOString().slice(0, 10);
const QUERIES = [
  "",
  "q=refund",
  `q=ticket-${Math.floor(size / 7)}`,
  "q=nowhere",
  "q=zq",
  "status=denied&service=mail",
  "tool=delete_draft&agent=agent-3",
  "agent=nobody",
  "run=run_7",
  "flagged=true",
  "ruleId=none",
  "wouldRoute=refuse",
  `from=${daysAgo(80)}&to=${daysAgo(79)}`,
];

const { manager, close } = await startSeeded(size, { searchable: true });
try {
  console.log(`| Filter, among ${size} actions | Rows | Median, ms | Ratio |\n|---|---|---|---|`);
  let base = 0;
  for (const query of QUERIES) {
    const times: number[] = [];
    let rows = 0;
    for (let round = 0; round < ROUNDS; round++) {
      const start = performance.now();
      const { status, body, text } = await manager.get<SummaryPage>(`/action-summaries?limit=50&${query}`);
      if (status !== 200) throw new Error(`${query} answered ${status}: ${text}`);
      times.push(performance.now() - start);
      rows = body.items.length;
    }
    const median = times.toSorted((a, b) => a - b)[ROUNDS >> 1] ?? 0;
    base ||= median;
    console.log(`| ${query || "none"} | ${rows} | ${median.toFixed(0)} | ${(median / base).toFixed(1)} |`);
  }
} finally {
  await close();
}
