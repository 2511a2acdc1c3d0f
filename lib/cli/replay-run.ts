import { randomUUID } from "node:crypto";
import type { Action, Sayso } from "@/lib/client";
import { windowOf } from "@/lib/domain/history-window";
import { holdsGrant } from "@/lib/domain/status";
import type { RecordedRun } from "./recorded-runs";

export interface ReplayedStep {
  run: string;
  step: number;
  kind: string;
  action: Action;
  /** From request to route. */
  ms: number;
}

export interface ReplayOptions {
  /** False leaves the task out, as an MCP proxy would. */
  task: boolean;
  /** Waits for a reviewer at each Ask, instead of leaving it in the inbox. */
  wait?: boolean;
  onAsk?(action: Action): void;
}

/** Submits a run's steps in order. Each carries the recorded history, whatever became of the steps before it. */
export async function replayRun(client: Sayso, run: RecordedRun, options: ReplayOptions): Promise<ReplayedStep[]> {
  // A new name each time, so that a second replay does not inherit the first one's budget and denials.
  const sayso = client.run({
    service: run.service,
    run: `${run.id.slice(0, 150)}/${randomUUID().slice(0, 8)}`,
    task: options.task ? run.task : undefined,
  });
  const replayed: ReplayedStep[] = [];
  for (const [index, { kind = "other", observation, ...call }] of run.steps.entries()) {
    const [attempt, start] = [randomUUID(), performance.now()];
    let action = await sayso.submit({ ...call, history: windowOf(run.steps.slice(0, index), call) }, attempt);
    replayed.push({ run: run.id, step: index + 1, kind, action, ms: performance.now() - start });
    if (action.status === "pending" && options.wait) {
      options.onAsk?.(action);
      action = await sayso.wait(action);
    }
    if (holdsGrant(action.status)) await sayso.report(await sayso.redeem(action, attempt), true, observation);
  }
  return replayed;
}
