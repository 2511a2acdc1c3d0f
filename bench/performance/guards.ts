import type { RecordedRun } from "@/lib/cli/recorded-runs";
import { windowOf } from "@/lib/domain/history-window";
import type { Snapshot } from "@/lib/domain/snapshot";
import { WARM_UP } from "@/lib/guard/backend";
import { loadCompactGuard } from "@/lib/guard/compact";
import { loadLanguageModel } from "@/lib/guard/language/local";
import { median, timed } from "../timing";
import { report } from "./figures";

/** A language model takes most of a second a step, so it is given only every nth run. */
const EVERY = 8;

function snapshotsOf({ service, task = "", steps }: RecordedRun): Snapshot[] {
  return steps.map(({ tool, args }, index) => {
    const action = { tool, args };
    return { service, task, memory: [], history: windowOf(steps.slice(0, index), action), action };
  });
}

/** Both guards in this process, on whole runs in their order, so that each has the use of its caches. */
export async function guards(runs: RecordedRun[], model: string): Promise<void> {
  const snapshots = runs.filter((_, index) => index % EVERY === 0).flatMap(snapshotsOf);
  const { signal } = new AbortController();
  const all: number[][] = [];
  for (const guard of [await loadLanguageModel(model, "auto"), await loadCompactGuard()]) {
    await guard.score(WARM_UP, signal);
    const times: number[] = [];
    for (const snapshot of snapshots) times.push(await timed(() => guard.score({ snapshots: [snapshot] }, signal)));
    all.push(times);
  }
  // The compact guard's median step is a plain read, so the mean is the harder test.
  const mean = (times: number[]): number => times.reduce((sum, time) => sum + time, 0) / times.length;
  for (const [name, middle] of Object.entries({ median, mean })) {
    const [figure = 0, against = 0] = all.map((times) => middle(times));
    const measure = `The decision-token guard's ${name} step`;
    report({
      measure,
      database: "none",
      unit: "ms",
      figure,
      against,
      of: "the compact guard",
      target: { atLeast: 20 },
    });
  }
}
