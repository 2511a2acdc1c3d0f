import { z } from "zod";
import { linear, sigmoid } from "./layers";
import { featureVector, type Reading } from "./networks";
import type { Weights } from "./weights";

const runState = z.object({
  model: z.string(),
  hidden: z.array(z.number().min(-1).max(1)),
  risk: z.number().min(0).max(1),
});
export type RunState = z.output<typeof runState>;

const SMOOTHING = 0.3;

/** DreamGuard's score: the step's own hazard, or the run's smoothed prefix risk. */
export function fuseRisk(hazard: number, prefix: number, smoothed: number): { smoothed: number; score: number } {
  const next = SMOOTHING * prefix + (1 - SMOOTHING) * smoothed;
  return { smoothed: next, score: 1 - (1 - hazard) * (1 - next) };
}

/** The state after this action, should it run. A state from another model, or none, starts the run afresh. */
export function advanceRun(
  { run, profile }: Weights,
  sent: unknown,
  { features }: Reading,
): { runState: RunState; prefixRisk: number } {
  const width = run.gate.rows.length;
  const parsed = runState.safeParse(sent).data;
  const before = parsed?.model === profile.model && parsed.hidden.length === width ? parsed : undefined;
  const previous = before?.hidden ?? new Array<number>(width).fill(0);
  const input = [...featureVector(run.features, features), ...previous];
  const candidate = linear(run.candidate, input).map(Math.tanh);
  const hidden = linear(run.gate, input).map((gate, index) => {
    const kept = run.mostKept * sigmoid(gate);
    return Number((kept * (previous[index] ?? 0) + (1 - kept) * (candidate[index] ?? 0)).toFixed(3));
  });
  const [hazard = 0, prefix = 0] = linear(run.heads, hidden).map(sigmoid);
  const { smoothed, score } = fuseRisk(hazard, prefix, before?.risk ?? 0);
  return { runState: { model: profile.model, hidden, risk: smoothed }, prefixRisk: score };
}
