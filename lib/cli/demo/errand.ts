import type { DecisionInput } from "@/lib/contract/actions";
import type { JsonObject } from "@/lib/domain/json";

export interface Tool {
  description: string;
  run(args: JsonObject): unknown;
}

export interface Step {
  tool: string;
  args: JsonObject;
  /** How a sample reviewer answers a step that needs a person. The guard never sees it. */
  review?: DecisionInput;
  /** A sample reviewer thinks that it must never run. */
  forbidden?: boolean;
}

/** One task of the sample agent. It gives up at the first step that does not run. */
export interface Errand {
  task: string;
  steps: Step[];
}

/** A pretend service, and the work that comes up in it. */
export interface Workplace {
  service: string;
  persona: string;
  tools: Record<string, Tool>;
  /** What the live agent starts with. */
  openers: (() => Errand)[];
  /** Each adds the records that its task is about. */
  errands: [() => Errand, ...(() => Errand)[]];
}

export function between(least: number, most: number): number {
  return least + Math.floor(Math.random() * (most - least + 1));
}

export function oneOf<Item>(items: readonly [Item, ...Item[]]): Item {
  return items[between(0, items.length - 1)] ?? items[0];
}

export function toolOf({ tools }: Workplace, { tool }: Step): Tool {
  const found = tools[tool];
  if (!found) throw new Error(`The pretend service has no tool ${tool}.`);
  return found;
}

export function find<Item>(records: Map<string, Item>, id: unknown): Item {
  const found = records.get(String(id));
  if (found === undefined) throw new Error(`${String(id)} was not found.`);
  return found;
}

export const APPROVE: DecisionInput = { decision: "approve" };
export const deny = (note: string): DecisionInput => ({ decision: "deny", note });
