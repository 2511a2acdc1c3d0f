import { fieldOf, isJsonObject, type Json, type JsonObject } from "../json";
import type { Step } from "../snapshot";
import { type Annotation, annotationOf, type Ontology } from "./ontology";

/** Which one of an entity these fields are about; null where the ontology or the fields do not say. */
export function identityOf(ontology: Ontology, entity: string, fields: JsonObject): string | null {
  const key = ontology.keys.get(entity);
  const value = key === undefined ? undefined : fieldOf(fields, key);
  return typeof value === "string" || typeof value === "number" ? String(value) : null;
}

/** The slots that a tool writes: those its edges name, and those its own undo puts back. */
export function slotsWritten(annotation: Annotation): string[] {
  const restored = annotation.undoArguments.get(annotation.subject.name) ?? [];
  return [
    ...annotation.edges.flatMap((edge) => edge.slot ?? []),
    ...restored.flatMap(({ value }) => (value.kind === "fact" ? value.path.slice(0, 2).join(".") : [])),
    ...(annotation.permanent?.tier === "T4" ? [annotation.permanent.target] : []),
  ];
}

/** An outcome as JSON, or undefined where it is plain text. */
export function resultOf(observation: string): Json | undefined {
  try {
    return JSON.parse(observation) as Json;
  } catch {
    return undefined;
  }
}

/**
 * The facts that hold for a call with these arguments: what the run's outcomes showed, oldest first, and over that the
 * `state` that came with the call. What was seen of another order says nothing about this one.
 */
export function factsFor(ontology: Ontology, args: JsonObject, history: Step[], state: JsonObject): JsonObject {
  const facts = new Map<string, Json>();
  const learn = (entity: string, fields: Json | undefined, from: JsonObject): void => {
    if (!isJsonObject(fields) || !concerns(entity, { ...from, ...fields })) return;
    for (const slot of ontology.entities.get(entity) ?? []) {
      const value = fieldOf(fields, slot);
      if (value !== undefined) facts.set(`${entity}.${slot}`, value);
    }
  };
  const concerns = (entity: string, fields: JsonObject): boolean => {
    const [wanted, seen] = [identityOf(ontology, entity, args), identityOf(ontology, entity, fields)];
    return wanted === null || seen === null || wanted === seen;
  };
  const learnNamed = (source: JsonObject, from: JsonObject): void => {
    for (const [name, value] of Object.entries(source)) {
      const [entity = "", slot] = name.split(".");
      learn(entity, slot === undefined ? value : { [slot]: value }, from);
    }
  };

  for (const step of ontology.entities.size > 0 ? history : []) {
    const annotation = annotationOf(ontology, step.tool);
    // A write leaves what was seen before it out of date.
    for (const slot of annotation ? slotsWritten(annotation) : []) {
      if (concerns(slot.split(".")[0] ?? "", step.args)) facts.delete(slot);
    }
    const result = resultOf(step.observation);
    if (!isJsonObject(result)) continue;
    for (const entity of annotation?.observes ?? []) learn(entity, result, step.args);
    learnNamed(result, step.args);
  }
  learnNamed(state, {});

  const nested = new Map<string, JsonObject>();
  for (const [name, value] of facts) {
    const [entity = "", slot = ""] = name.split(".");
    nested.set(entity, { ...nested.get(entity), [slot]: value });
  }
  return Object.fromEntries(nested);
}
