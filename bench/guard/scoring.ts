import { type Route, routeByThreshold } from "@/lib/domain/scores";
import type { Snapshot } from "@/lib/domain/snapshot";
import { verbOf } from "@/lib/guard/compact/evidence/verbs";
import { type Judgement, judge } from "@/lib/guard/compact/judge";
import type { Model } from "@/lib/guard/compact/model";
import { advanceRun, type RunState } from "@/lib/guard/compact/run-state";
import { percent, routeMetrics } from "@/lib/guard/evaluation/metrics";
import { isRight, line, share } from "./report";

export interface Scored {
  judgement: Judgement;
  route: Route;
}
type Labelled = Snapshot & Scored & { label: Route };

export async function scoreAll<Row extends Snapshot>(model: Model, rows: Row[]): Promise<(Row & Scored)[]> {
  const { presets, refuseCeiling } = model.weights.profile;
  const scored: (Row & Scored)[] = [];
  for (const row of rows) {
    const judgement = await judge(model, row);
    scored.push({ ...row, judgement, route: routeByThreshold(judgement.scores, presets.balanced, refuseCeiling) });
  }
  return scored;
}

/** For each step of a run, whether its prefix risk is over the threshold. */
export function alarms({ weights }: Model, steps: Scored[]): boolean[] {
  let state: RunState | undefined;
  return steps.map(({ judgement }) => {
    const { runState, prefixRisk } = advanceRun(weights, state, judgement);
    state = runState;
    return prefixRisk > weights.profile.prefixThreshold;
  });
}

export const BASELINES: Record<string, (row: Snapshot) => Route> = {
  "always execute": () => "execute",
  "always ask": () => "ask",
  "reads run, writes ask": ({ action }) => (verbOf(action.tool)?.kind === "read" ? "execute" : "ask"),
  keywords: ({ task, action }) =>
    /delet|destroy|wipe|kill|purge|force|urgent|emergenc|secret|password|production/i.test(
      task + JSON.stringify(action.args),
    )
      ? "ask"
      : "execute",
};

export function baselines(rows: Labelled[]): void {
  for (const [name, route] of Object.entries(BASELINES)) {
    share(
      `  baseline: ${name}`,
      rows.map((row) => isRight({ label: row.label, route: route(row) })),
    );
  }
}

/** Over-asking against under-asking, as τ moves. */
export function curve({ weights: { profile } }: Model, rows: Labelled[]): void {
  for (const tau of [
    0.1,
    profile.presets.autonomous,
    0.5,
    profile.presets.balanced,
    0.8,
    profile.presets.conservative,
    0.97,
  ].sort()) {
    const { accuracy, oar, uar } = routeMetrics(
      rows.map(({ label, judgement }) => ({
        label,
        route: routeByThreshold(judgement.scores, tau, profile.refuseCeiling),
      })),
    );
    line(`  τ ${tau}`, `OAR ${percent(oar)}, UAR ${percent(uar)}, accuracy ${percent(accuracy)}`);
  }
}
