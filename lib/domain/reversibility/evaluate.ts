import { canonicalJson, fieldOf, isJsonObject, type Json, type JsonObject } from "../json";
import type { Bound, Comparison, StakeFactor, Term } from "./ontology";

/** What terms read. `result` exists only once the call has run. */
export interface Scope {
  args: JsonObject;
  facts: JsonObject;
  result?: Json | undefined;
  now: Date;
}

const ISO_TIME = /^\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:?\d\d)?)?$/;

export function valueAt(root: Json | undefined, path: string[]): Json | undefined {
  let value = root;
  for (const key of path) {
    if (Array.isArray(value)) value = /^\d+$/.test(key) ? value[Number(key)] : undefined;
    else value = isJsonObject(value) ? fieldOf(value, key) : undefined;
  }
  return value;
}

export function termValue(term: Term, scope: Scope): Json | undefined {
  if (term.kind === "literal") return term.value;
  if (term.kind === "now") return new Date(scope.now.getTime() + term.offsetMs).toISOString();
  return valueAt(term.kind === "fact" ? scope.facts : scope[term.kind], term.path);
}

export function termName(term: Term): string {
  if (term.kind === "literal") return JSON.stringify(term.value);
  if (term.kind === "now") return "now";
  return (term.kind === "fact" ? term.path : [term.kind, ...term.path]).join(".");
}

/** A missing fact, or one of the wrong type, makes the whole bound false, also under `not`. */
export function testBound(bound: Bound, scope: Scope): { holds: boolean; unknown: string[] } {
  const unknown = new Set<string>();
  const test = (node: Bound): boolean => {
    if (node.kind === "constant") return node.holds;
    if (node.kind === "not") return !test(node.inner);
    if (node.kind !== "compare") {
      const results = node.parts.map(test);
      return node.kind === "and" ? results.every(Boolean) : results.some(Boolean);
    }
    const terms = [node.left, node.right];
    const timed = terms.some((term) => term.kind === "now");
    const [left, right] = terms.map((term) => (timed ? timeOf(termValue(term, scope)) : termValue(term, scope)));
    const result = left == null || right == null ? null : compare(node.operator, left, right);
    if (result === null) unknown.add(termName(left != null && "path" in node.right ? node.right : node.left));
    return result === true;
  };
  return { holds: test(bound) && unknown.size === 0, unknown: [...unknown] };
}

function compare(operator: Comparison, left: Json, right: Json): boolean | null {
  if (operator === "in") {
    if (!Array.isArray(right) || (right.length > 0 && right.every((item) => typeof item !== typeof left))) return null;
    return right.map(canonicalJson).includes(canonicalJson(left));
  }
  if (typeof left !== typeof right) return null;
  if (operator === "=" || operator === "!=")
    return (canonicalJson(left) === canonicalJson(right)) === (operator === "=");
  if (typeof left !== "number" && typeof left !== "string") return null;
  const times = typeof left === "string" ? [timeOf(left), timeOf(right)] : [];
  const [a, b] = times[0] != null && times[1] != null ? [times[0], times[1]] : [left, right as typeof left];
  return { "<": a < b, "<=": a <= b, ">": a > b, ">=": a >= b }[operator];
}

/** ISO 8601 text (UTC unless it says otherwise), or Unix time in seconds or milliseconds. */
function timeOf(value: Json | undefined): number | null {
  if (typeof value === "number") return value < 1e11 ? value * 1000 : value;
  const match = typeof value === "string" ? ISO_TIME.exec(value) : null;
  if (!match) return null;
  const time = Date.parse(match[0].replace(" ", "T") + (match[1] && !match[4] ? "Z" : ""));
  return Number.isNaN(time) ? null : time;
}

/** Null where a factor is missing, negative or not a number. */
export function stakeValue(factors: StakeFactor[], args: JsonObject): number | null {
  let product = 1;
  for (const factor of factors) {
    let value = typeof factor === "number" ? factor : valueAt(args, factor.path);
    if (typeof factor !== "number" && factor.count) value = Array.isArray(value) ? value.length : undefined;
    if (typeof value !== "number" || !(value >= 0)) return null;
    product *= value;
  }
  return Number.isFinite(product) ? product : null;
}
