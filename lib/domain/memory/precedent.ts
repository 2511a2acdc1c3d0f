import { canonicalJson, type JsonObject } from "../json";
import { argumentsOf, valueAt } from "./arguments";
import { matches } from "./match";
import type { Rule, Subject } from "./rule";

/** What a precedent keeps of a decided call. Secrets are masked and long values are cut. */
export interface PrecedentFacts {
  args: JsonObject;
  /** The arguments that the run's task or look-ups had shown. */
  seen: string[];
  /** An allow rule would have spared this Ask. */
  liftable: boolean;
  /** What a denied call named: see `targetsOf`. */
  targets: string[];
  /** The agent's own call, which an edit turned down. */
  proposed?: { args: JsonObject; seen: string[]; digest: string };
}

/** A past call, and what people made of it. */
export interface PastCall extends Subject {
  /** The original of an edit counts as denied. */
  outcome: "approved" | "denied" | "executed";
  liftable: boolean;
  /** It may count towards a suggestion. */
  teaches: boolean;
}

/** How many past calls a rule matches. */
export interface Reach {
  /** Approved Asks: for an allow rule, those that it would have spared. */
  approved: number;
  denied: number;
  executed: number;
  text: string;
}

export const counted = (n: number, noun: string): string => `${n.toLocaleString("en-US")} ${noun}${n === 1 ? "" : "s"}`;

export function reachOf(rule: Rule, past: PastCall[]): Reach {
  const matched = past.filter((call) => matches(rule, call));
  const allows = rule.effect === "allow";
  const having = (outcome: PastCall["outcome"]): PastCall[] => matched.filter((call) => call.outcome === outcome);
  const approved = having("approved").filter(({ liftable }) => liftable || !allows).length;
  const [denied, executed] = [having("denied").length, having("executed").length];
  const text = allows
    ? `Would have spared ${counted(approved, "Ask")}, and let through ${denied || "none"} that ${denied > 1 ? "were" : "was"} denied.`
    : `Would have held back ${denied} denied, ${approved} approved and ${counted(executed, "executed action")}.`;
  return { approved, denied, executed, text };
}

/** The arguments in which two calls differ. */
export function differences(a: JsonObject, b: JsonObject): string[] {
  const text = (args: JsonObject, path: string): string | undefined => {
    const value = valueAt(args, path);
    return value === undefined ? value : canonicalJson(value);
  };
  const paths = new Set([...argumentsOf(a).paths, ...argumentsOf(b).paths]);
  return [...paths].filter((path) => text(a, path) !== text(b, path));
}
