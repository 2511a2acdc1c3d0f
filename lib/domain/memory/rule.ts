import type { Json, JsonObject, JsonScalar } from "../json";

export const EFFECTS = ["allow", "ask", "refuse"] as const;
export type RuleEffect = (typeof EFFECTS)[number];

export type Limit =
  | { kind: "equal"; value: Json }
  | { kind: "oneOf"; values: JsonScalar[] }
  | { kind: "atMost"; value: number }
  | { kind: "atLeast"; value: number }
  | { kind: "prefix"; value: string }
  | { kind: "domain"; value: string }
  | { kind: "seen" }
  | { kind: "any" };

/** A limit on one argument, named by its path: see `argumentsOf`. */
export type Bound = Limit & { arg: string };

export interface Rule {
  effect: RuleEffect;
  /** Null is every service, or every tool. An allow rule names both. */
  service: string | null;
  tool: string | null;
  bounds: Bound[];
  /** A restriction that holds whatever further arguments a call has, so that adding one does not evade it. */
  otherArguments: boolean;
  /** The digest of the one call that it matches, where bounds cannot hold that call's secret or its length. */
  pin?: string;
}

/** A call as rules see it. */
export interface Subject {
  service: string;
  tool: string;
  args: JsonObject;
  digest: string;
  /** Whether the run's task or look-ups showed this argument's value. */
  seen(arg: string): boolean;
}

/** `unsure` never allows, and makes a restriction ask. */
export type Verdict = "yes" | "no" | "unsure";

export function verdictOf(holds: boolean): Verdict {
  return holds ? "yes" : "no";
}

export function allOf(verdicts: Verdict[]): Verdict {
  return verdicts.includes("no") ? "no" : verdicts.includes("unsure") ? "unsure" : "yes";
}

export function anyOf(verdicts: Verdict[]): Verdict {
  return verdicts.includes("yes") ? "yes" : verdicts.includes("unsure") ? "unsure" : "no";
}

/** The values that a limit lists, if it lists any. */
export function listedValues(limit: Limit): Json[] | null {
  return limit.kind === "equal" ? [limit.value] : limit.kind === "oneOf" ? limit.values : null;
}
