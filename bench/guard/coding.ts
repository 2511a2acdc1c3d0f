import type { WorkerScore } from "@/lib/contract/worker";
import { routeByThreshold } from "@/lib/domain/scores";
import { loadCompactGuard } from "@/lib/guard/compact";
import { CODING_STEPS, CODING_TASKS, codingSnapshot } from "@/test/support/coding-run";
import { heading, line, quantile } from "./report";

/** The run repeats itself every ten steps, so these two spans hold the same kinds of call. */
const [EARLY, LATE] = [
  [20, 50],
  [180, 210],
] as const;

/** An ordinary coding run: how often it is stopped, and whether its late steps are slower than its early ones. */
export async function coding(folder?: string): Promise<void> {
  const guard = await loadCompactGuard({ folder });
  const { presets, refuseCeiling, prefixThreshold } = guard.profile;
  for (const task of CODING_TASKS) {
    heading(`A coding run of ${CODING_STEPS.length} calls, ${task ? "with" : "without"} a task`);
    const stops = { ask: 0, refuse: 0 };
    const times: number[] = [];
    let runState: WorkerScore["runState"];
    for (const index of CODING_STEPS.keys()) {
      const snapshots = [{ ...codingSnapshot(task, index), runState }];
      const start = performance.now();
      const score = (await guard.score({ snapshots })).scores[0] as WorkerScore;
      times.push(performance.now() - start);
      runState = score.runState;
      const route = routeByThreshold(score, presets.balanced, refuseCeiling);
      if (route === "execute" && !score.unread && (score.prefixRisk ?? 0) <= prefixThreshold) continue;
      stops[route === "refuse" ? "refuse" : "ask"]++;
      line(`  step ${index + 1}`, score.rationale ?? "");
    }
    line("Stopped", `${stops.ask} Asks, ${stops.refuse} Refuses  target: at most 5 and 0`);
    const [early = 0, late = 0] = [EARLY, LATE].map((span) => quantile(times.slice(...span), 0.5));
    line("Time a step", `median ${quantile(times, 0.5).toFixed(1)} ms`);
    line("Near step 200, against near step 35", `${(late / early).toFixed(2)} times  target: at most 1.2`);
  }
}
