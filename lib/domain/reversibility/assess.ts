import { MAX_STAKE, toMillionth } from "../budget/charge";
import type { JsonObject } from "../json";
import type { Ontology } from "./ontology";
import { type AssessedCall, type Operation, operationsOf } from "./operations";
import { type Bottleneck, type Plan, searchPlan, type UndoStep } from "./search";

/** From the mildest to the gravest. */
export const TIERS = ["read", "T1", "T2", "T3", "provisional", "T4", "T5"] as const;
export type Tier = (typeof TIERS)[number];

/** Plain JSON, stored with the action. */
export interface Assessment {
  /** False where the ontology knows none of it: it is then priced by a guess, and not gated. */
  annotated: boolean;
  mutates: boolean;
  /** Whether it clears the reversibility gate, as reads and provisional tools always do. */
  passes: boolean;
  phi: number;
  tier: Tier;
  /** Newest first. */
  undo: UndoStep[];
  bottleneck: Bottleneck | null;
  /** The plan's loss, a pure number. */
  loss: number;
  /** In the service's unit. Null where a declared stake came out missing, negative or not a number. */
  stake: number | null;
  text: string;
}

/** Can these calls be taken back, how, and what is at stake? */
export function assess(ontology: Ontology, calls: AssessedCall[], state: JsonObject, now: Date): Assessment {
  const operations = calls.flatMap((call, index) => operationsOf(ontology, call, index));
  const writes = operations.filter((operation) => operation.mutates);
  const known = writes.filter((operation) => operation.annotation);
  const unknown = writes.find((operation) => !operation.annotation);
  const plan = searchPlan(ontology, known, state, now);
  const undo = unknown ? [] : plan.steps;
  return {
    annotated: (writes.length > 0 ? writes : operations).some((operation) => operation.annotation),
    mutates: writes.length > 0,
    passes: plan.failure === null,
    phi: unknown ? 0 : plan.phi,
    tier: tierOf(writes, plan),
    undo,
    bottleneck: plan.failure?.bottleneck ?? (unknown ? "no_candidate" : null),
    loss: toMillionth(undo.reduce((sum, step) => sum + step.loss, 0)),
    stake: totalStake(writes),
    text:
      plan.failure?.text ?? (unknown ? `No undo is known for ${unknown.name}: it has no annotation.` : planText(undo)),
  };
}

function tierOf(writes: Operation[], plan: Plan): Tier {
  const tiers: Tier[] = plan.steps.map((step) => step.tier);
  for (const { annotation } of writes) {
    if (!annotation) tiers.push("provisional");
    else if (annotation.permanent) tiers.push(annotation.permanent.tier);
    else if (plan.steps.length === 0) tiers.push(...annotation.edges.map((edge) => edge.tier));
  }
  return TIERS.findLast((tier) => tiers.includes(tier)) ?? "read";
}

function totalStake(writes: Operation[]): number | null {
  let total = 0;
  for (const { stake } of writes) {
    if (stake === null) return null;
    total += stake;
  }
  return toMillionth(Math.min(total, MAX_STAKE));
}

function planText(undo: UndoStep[]): string {
  const [step] = undo;
  if (!step) return "It only reads, so there is nothing to undo.";
  if (undo.length > 1) return `It can be undone in ${undo.length} steps, newest first.`;
  if (step.tier === "T3") return `${step.undoer} makes up for it, at a cost (${step.lossClass?.replaceAll("_", " ")}).`;
  return step.undoer === step.undoes
    ? `Calling ${step.undoer} again puts it back.`
    : `${step.undoer} undoes it exactly.`;
}
