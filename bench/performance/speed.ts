import type { RecordedRun } from "@/lib/cli/recorded-runs";
import { timed } from "../timing";
import { percentile, report } from "./figures";
import { type Database, withFloor, withSayso } from "./processes";
import { type Call, playTogether, requestsOf, warmUp } from "./traffic";

const AGENTS = 32;

function besideFloor(
  database: Database,
  runs: RecordedRun[],
  use: (sayso: Call, floor: Call) => Promise<void>,
): Promise<void> {
  return withSayso(database, ({ agent }) =>
    withFloor(database, async (floor) => {
      for (const call of [agent, floor]) await warmUp(call, runs);
      await use(agent, floor);
    }),
  );
}

/** One agent. The two servers take turns run by run, so that both meet the same noise. */
export function latency(database: Database, runs: RecordedRun[]): Promise<void> {
  return besideFloor(database, runs, async (sayso, floor) => {
    const [ours, least]: [number[], number[]] = [[], []];
    for (const requests of runs.map(requestsOf)) {
      for (const request of requests) ours.push(await timed(() => sayso("/actions", request)));
      for (const request of requests) least.push(await timed(() => floor("/actions", request)));
    }
    for (const [name, share] of [
      ["median", 0.5],
      ["99th percentile", 0.99],
    ] as const) {
      report({
        measure: `Request to route, ${name}`,
        database: database.name,
        unit: "ms",
        figure: percentile(ours, share),
        against: percentile(least, share),
        of: "the floor",
        target: { atMost: 2 },
      });
    }
  });
}

export function throughput(database: Database, runs: RecordedRun[]): Promise<void> {
  return besideFloor(database, runs, async (sayso, floor) =>
    report({
      measure: `Throughput, ${AGENTS} agents`,
      database: database.name,
      unit: "a second",
      figure: await playTogether(sayso, runs, AGENTS),
      against: await playTogether(floor, runs, AGENTS),
      of: "the floor",
      target: { atLeast: 0.6 },
    }),
  );
}
