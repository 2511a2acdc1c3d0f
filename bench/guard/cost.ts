import type { Snapshot } from "@/lib/domain/snapshot";
import { loadCompactGuard } from "@/lib/guard/compact";
import { heading, line, quantile } from "./report";

/** Time and memory of a freshly loaded guard, one snapshot a request. Run it before anything else fills the heap. */
export async function cost(snapshots: Snapshot[], folder?: string): Promise<void> {
  const guard = await loadCompactGuard({ folder });
  const times: number[] = [];
  const started = process.cpuUsage();
  for (const snapshot of snapshots) {
    const start = performance.now();
    await guard.score({ snapshots: [snapshot] });
    times.push(performance.now() - start);
  }
  const { user, system } = process.cpuUsage(started);
  const at = (share: number): string => quantile(times, share).toFixed(1);
  heading(`Cost of ${guard.profile.model}, over ${snapshots.length} steps`);
  line("Time a step", `median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms  target: median about 25 ms`);
  line("Processor time a step", `mean ${((user + system) / 1000 / snapshots.length).toFixed(1)} ms`);
  line("Peak memory of this process", `${Math.round(process.resourceUsage().maxRSS / 1024)} MB  target: under 600 MB`);
}
