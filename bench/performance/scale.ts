import { tmpdir } from "node:os";
import type { RecordedRun } from "@/lib/cli/recorded-runs";
import { startSeeded } from "../seed-actions";
import { timed } from "../timing";
import { percentile, report } from "./figures";
import { type RunningSayso, withSayso } from "./processes";
import { requestsOf, warmUp } from "./traffic";

const ROUTED = 300;
const READS = 60;

async function withStored(count: number, use: (sayso: RunningSayso) => Promise<void>): Promise<void> {
  const seeded = await startSeeded(count, { searchable: true });
  const database = { name: "PostgreSQL", folder: tmpdir(), url: seeded.app.config.databaseUrl };
  await withSayso(database, use).finally(seeded.close);
}

/** The same requests against a store and one a tenth of its size, by turns. */
export function scale(runs: RecordedRun[], stored: number): Promise<void> {
  const requests = runs.flatMap(requestsOf).slice(0, ROUTED);
  const read = (path: (n: number, size: number) => string) =>
    Array.from(
      { length: READS },
      (_, n) => (sayso: RunningSayso, size: number) => sayso.admin(`/action-summaries?limit=50&${path(n, size)}`),
    );
  const work = {
    Routing: requests.map((request) => (sayso: RunningSayso) => sayso.agent("/actions", request)),
    Inbox: read(() => "status=pending"),
    "History search, a common word": read(() => "q=refund"),
    // From the middle of each store: a shorter number would also match ten others in the larger one.
    "History search, one ticket": read((n, size) => `q=ticket-${Math.floor(size / 2) + n * 7}`),
  };
  return withStored(stored / 10, (small) =>
    withStored(stored, async (large) => {
      for (const { agent } of [small, large]) await warmUp(agent, runs);
      for (const [name, calls] of Object.entries(work)) {
        const [few, many]: [number[], number[]] = [[], []];
        for (const call of calls) {
          few.push(await timed(() => call(small, stored / 10)));
          many.push(await timed(() => call(large, stored)));
        }
        report({
          measure: `${name}, ${stored} stored`,
          database: "PostgreSQL",
          unit: "ms",
          figure: percentile(many, 0.5),
          against: percentile(few, 0.5),
          of: `${stored / 10} stored`,
          target: { atMost: 1.3 },
        });
      }
    }),
  );
}
