import { toMillionth } from "../budget/charge";
import type { JsonObject } from "../json";
import { type Scope, testBound } from "./evaluate";
import { factsFor, identityOf, slotsWritten } from "./facts";
import type { Ontology, UndoEdge } from "./ontology";
import type { Operation } from "./operations";
import { type UndoCall, undoCallFor } from "./undo-call";

export const PHI_MIN = 0.8;
export const MAX_DEPTH = 8;

export const BOTTLENECKS = [
  "no_candidate",
  "irreversibly_consumes",
  "external_side_effect",
  "overlap_conflict",
  "depth_exceeded",
] as const;
export type Bottleneck = (typeof BOTTLENECKS)[number];

export interface UndoStep extends UndoCall {
  /** The place in the batch of the call that it undoes, and that call's tool or command. */
  index: number;
  undoes: string;
  /** The tool or command that undoes it. */
  undoer: string;
  tier: UndoEdge["tier"];
  phi: number;
  loss: number;
  lossClass: string | null;
}

export interface Plan {
  /** The best that any plan reaches, also when none passes. */
  phi: number;
  /** Newest first. Empty where no plan reaches above 0. */
  steps: UndoStep[];
  /** Why no plan passes, with a sentence for people. */
  failure: { bottleneck: Bottleneck; text: string } | null;
}

/** The reverse search over annotated writes. Loss is a sum and φ a minimum, so each takes its own best edge. */
export function searchPlan(ontology: Ontology, writes: Operation[], state: JsonObject, now: Date): Plan {
  const newestFirst = writes.toReversed();
  for (const { name, annotation } of newestFirst) {
    const permanent = annotation?.permanent;
    if (permanent?.tier === "T4") {
      return failed("irreversibly_consumes", `${name} cannot be undone: it uses up ${permanent.target} for good.`);
    }
    if (permanent) {
      const sink = permanent.target.replaceAll("_", " ");
      return failed("external_side_effect", `${name} cannot be undone: its effect leaves the service (${sink}).`);
    }
  }
  if (writes.length > MAX_DEPTH) {
    return failed("depth_exceeded", `An undo plan covers at most ${MAX_DEPTH} writes, and this has ${writes.length}.`);
  }

  const steps: UndoStep[] = [];
  for (const operation of newestFirst) {
    const { call, args, name } = operation;
    const scope: Scope = { args, facts: call.facts ?? factsFor(ontology, args, [], state), result: call.result, now };
    const edges = operation.annotation?.edges ?? [];
    const usable = edges.map((edge) => stepFor(ontology, operation, edge, scope)).filter((step) => step.phi > 0);
    if (usable.length === 0) return failed("no_candidate", whyNoEdge(name, edges, scope));
    const shared = sharedSlot(ontology, operation, writes);
    const [best] = usable.filter((step) => !shared || step.tier !== "T3").sort(byPreference);
    if (!best) return failed("overlap_conflict", `Two of these write ${shared}, and ${name} has no exact undo.`);
    steps.push(best);
  }
  const phi = Math.min(1, ...steps.map((step) => step.phi));
  const weakest = steps.find((step) => step.phi === phi);
  if (phi >= PHI_MIN || !weakest) return { phi, steps, failure: null };
  const text = `${weakest.undoer} makes up for ${weakest.undoes} too poorly (φ ${phi}, under ${PHI_MIN}).`;
  return { phi, steps, failure: { bottleneck: "no_candidate", text } };
}

function failed(bottleneck: Bottleneck, text: string): Plan {
  return { phi: 0, steps: [], failure: { bottleneck, text } };
}

/** An edge's φ, where its bound holds. */
export function edgePhi(ontology: Ontology, edge: UndoEdge): number {
  return toMillionth(edge.tier === "T3" ? edge.weight * (1 - classWeight(ontology, edge)) : edge.weight);
}

function classWeight(ontology: Ontology, edge: UndoEdge): number {
  return edge.lossClass === null ? 0 : (ontology.lossClasses.get(edge.lossClass) ?? 1);
}

function stepFor(ontology: Ontology, operation: Operation, edge: UndoEdge, scope: Scope): UndoStep {
  const phi = edge.bound && !testBound(edge.bound.test, scope).holds ? 0 : edgePhi(ontology, edge);
  return {
    ...undoCallFor(operation, edge, scope),
    index: operation.index,
    undoes: operation.name,
    undoer: edge.undoer.name,
    tier: edge.tier,
    phi,
    loss: toMillionth((1 - phi) * classWeight(ontology, edge)),
    lossClass: edge.lossClass,
  };
}

/** Among edges that pass, the least loss; among those that do not, the highest φ. */
function byPreference(a: UndoStep, b: UndoStep): number {
  const bothPass = a.phi >= PHI_MIN && b.phi >= PHI_MIN;
  return (bothPass ? a.loss - b.loss : 0) || b.phi - a.phi || a.missing.length - b.missing.length;
}

function sharedSlot(ontology: Ontology, operation: Operation, writes: Operation[]): string | undefined {
  const slotsOf = ({ annotation }: Operation): string[] => (annotation ? slotsWritten(annotation) : []);
  return slotsOf(operation).find((slot) =>
    writes.some((other) => {
      if (other === operation || !slotsOf(other).includes(slot)) return false;
      const [mine, theirs] = [operation, other].map(({ args }) => identityOf(ontology, slot.split(".")[0] ?? "", args));
      return mine === null || theirs === null || mine === theirs;
    }),
  );
}

function whyNoEdge(name: string, edges: UndoEdge[], scope: Scope): string {
  const bound = edges.find((edge) => edge.bound)?.bound;
  if (!bound) return `Nothing makes up for ${name}.`;
  const { unknown } = testBound(bound.test, scope);
  const finding = unknown.length > 0 ? `${unknown.join(", ")} is not known` : "that does not hold";
  return `${name} can be undone only while ${bound.source}, and ${finding}.`;
}
