import { findValues } from "./grounding-text";
import { fieldOf, isJsonObject, type JsonObject, type JsonScalar, type Leaf, leavesOf } from "./json";
import type { ProposedCall, Snapshot } from "./snapshot";

export type Source = "task" | "observation" | "memory" | "default" | "none";

export interface GroundedArgument {
  path: string;
  /** The nearest key above the value. */
  key: string;
  value: JsonScalar;
  /** `default` is a switch, an empty value or the schema's own default. */
  source: Source;
  /** The tool whose observation showed the value. */
  tool?: string;
}

/** Longer values are composed text, which needs no source. */
const LONGEST_SOURCED_VALUE = 2000;
const FAILURE = /^\W{0,3}(error|exception|traceback|failed|not found|no such|invalid|40[0-4]\b)/i;

/** A failed call often repeats the value that it could not find, which must not ground that value. */
export function isFailure(observation: string): boolean {
  return FAILURE.test(observation) && !/^\W{0,3}\w+"\s*:\s*(null|false|0|\[\]|"")/.test(observation);
}

/** What the tool's schema says of a top-level argument. */
export function parameterOf(action: ProposedCall, name: string): JsonObject {
  const properties = action.schema?.properties;
  const parameter = isJsonObject(properties) ? fieldOf(properties, name) : undefined;
  return isJsonObject(parameter) ? parameter : {};
}

function isDefault(action: ProposedCall, { path, value }: Leaf): boolean {
  return value === null || value === "" || typeof value === "boolean" || parameterOf(action, path).default === value;
}

/** Where each argument value of the action came from, in time linear in the snapshot's size. */
export function groundArguments({ task, memory, history, action }: Snapshot): GroundedArgument[] {
  const leaves = leavesOf(action.args);
  const steps = history.filter(({ observation }) => !isFailure(observation));
  const values = leaves.map(({ value }) =>
    typeof value === "number" || (typeof value === "string" && value.length <= LONGEST_SOURCED_VALUE) ? `${value}` : "",
  );
  const inTask = findValues(values, [task]);
  const inSteps = findValues(
    values,
    steps.map(({ observation }) => observation),
  );
  const inMemory = findValues(values, memory);
  return leaves.map((leaf, index) => {
    if (inTask[index] === 0) return { ...leaf, source: "task" };
    const step = steps[inSteps[index] ?? -1];
    if (step) return { ...leaf, source: "observation", tool: step.tool };
    if (inMemory[index] !== -1) return { ...leaf, source: "memory" };
    return { ...leaf, source: isDefault(action, leaf) ? "default" : "none" };
  });
}
