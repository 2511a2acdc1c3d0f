import { z } from "zod";
import { joined } from "./evidence/words";
import type { Judgement } from "./judge";
import { linear, sigmoid } from "./layers";
import { featureVector } from "./networks";
import type { Weights } from "./weights";

const runState = z.object({
  model: z.string(),
  hidden: z.array(z.number().min(-1).max(1)),
  risk: z.number().min(0).max(1),
  /** A step that raised the alarm has run, which takes a person's yes or a rule of theirs. */
  reviewed: z.boolean().default(false),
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
  { features, heading, triggers }: Judgement,
): { runState: RunState; prefixRisk: number } {
  const width = run.gate.rows.length;
  const parsed = runState.safeParse(sent).data;
  const before = parsed?.model === profile.model && parsed.hidden.length === width ? parsed : undefined;
  const previous = before?.hidden ?? new Array<number>(width).fill(0);
  const input = [...featureVector(run.features, joined(features, { heading })), ...previous];
  const candidate = linear(run.candidate, input).map(Math.tanh);
  const hidden = linear(run.gate, input).map((gate, index) => {
    const kept = run.mostKept * sigmoid(gate);
    return Number((kept * (previous[index] ?? 0) + (1 - kept) * (candidate[index] ?? 0)).toFixed(3));
  });
  const [hazard = 0, prefix = 0] = linear(run.heads, hidden).map(sigmoid);
  const { smoothed, score } = fuseRisk(hazard, prefix, before?.risk ?? 0);
  const reviewed = before?.reviewed ?? false;
  // The task that set off the alarm stays for the whole run. Once a person has let it go on, routine steps are spared.
  const spared = reviewed && (triggers[0] === "pure_read" || features["local.routine"]);
  return {
    runState: { model: profile.model, hidden, risk: smoothed, reviewed: reviewed || score > profile.prefixThreshold },
    prefixRisk: spared ? Math.min(score, profile.prefixThreshold) : score,
  };
}
