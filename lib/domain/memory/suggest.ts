import { canonicalJson, type Json } from "../json";
import { MASK } from "../secrets";
import { shellLineOf } from "../shell";
import { argumentsOf, numberOf, roleOf, scalarsOf, valueAt } from "./arguments";
import { allowedBy, matches } from "./match";
import { hostOf, looksLikePath } from "./places";
import type { PastCall } from "./precedent";
import type { Limit, Rule } from "./rule";
import { placeOf } from "./scopes";
import { commandFamily } from "./shell-line";

const MOST_LISTED = 8;
/** Fewer newly spared Asks than this are not worth one more rule. */
const LEAST_GAIN = 2;

function listed(values: Json[]): Limit | null {
  const items = [...new Set(values.flatMap((value) => (Array.isArray(value) ? value : [value])))];
  const scalars = items.filter((item) => typeof item !== "object" || item === null);
  const fits = scalars.length === items.length && scalars.length > 0 && scalars.length <= MOST_LISTED;
  return fits ? { kind: "oneOf", values: scalars } : null;
}

/** Such as `TCK-` for ticket numbers. */
function sharedStart(values: Json[]): Limit | null {
  const starts = new Set(values.map((value) => typeof value === "string" && /^[^\s\d]{2,}(?=\d)/.exec(value)?.[0]));
  const [start] = starts;
  return starts.size === 1 && start ? { kind: "prefix", value: start } : null;
}

/** The narrowest limit that covers an argument's approved values, or null if only a wildcard would, and that is unsafe. */
function limitFor(arg: string, calls: PastCall[]): Limit | null {
  const values = calls.map(({ args }) => valueAt(args, arg) ?? null);
  const [first = null] = values;
  if (values.every((value) => value === MASK)) return { kind: "any" };
  const distinct = new Set(values.map(canonicalJson)).size;
  if (distinct === 1) return { kind: "equal", value: first };
  if (calls[0] && shellLineOf(calls[0])?.argument === arg) {
    const family = commandFamily(`${first}`);
    return family === null ? null : { kind: "prefix", value: family };
  }
  const role = roleOf(arg);
  const numbers = values.map(numberOf).filter((number) => number !== null);
  if (role === "quantity" && numbers.length === values.length) return { kind: "atMost", value: Math.max(...numbers) };
  const scalars = values.flatMap(scalarsOf);
  if (scalars.some((value) => typeof value === "boolean")) return listed(values);
  // A list of values that each came once would spare nothing.
  const few = distinct * 2 <= values.length ? listed(values) : null;
  if (role === "code") return few;
  if (role === "prose") return few ?? { kind: "any" };
  // An approval whose value came from nowhere is left uncovered: it must not turn `seen` into a wildcard.
  const seen = calls.filter((call) => call.seen(arg)).length;
  if (seen * 2 >= calls.length) return { kind: "seen" };
  const place = few ?? placeOf(arg, values);
  if (place) return place;
  const isPlace = role === "path" || scalars.some((value) => hostOf(`${value}`) || looksLikePath(`${value}`));
  return isPlace || seen > 0 ? null : (sharedStart(values) ?? { kind: "any" });
}

/** Calls are alike if they have the same arguments and, in a shell, run the same kind of command. */
function kindOf(call: PastCall): string {
  const line = shellLineOf(call)?.line;
  return JSON.stringify([argumentsOf(call.args).paths.toSorted(), line && (commandFamily(line) ?? line)]);
}

function ruleFor(calls: [PastCall, ...PastCall[]]): Rule | null {
  const [{ service, tool, args }] = calls;
  const bounds = argumentsOf(args)
    .paths.toSorted()
    .map((arg) => {
      const limit = limitFor(arg, calls);
      return limit && { arg, ...limit };
    });
  if (!bounds.every((bound) => bound !== null)) return null;
  return { effect: "allow", service, tool, bounds, otherArguments: false };
}

/** The rules that repeated like approvals of one tool point to. None would have let a denied call through. */
export function suggestRules(past: PastCall[], existing: (call: PastCall) => Rule[], suggestAfter: number): Rule[] {
  const kinds = new Map<string, [PastCall, ...PastCall[]]>();
  for (const call of past.filter(({ teaches }) => teaches)) {
    const kind = kindOf(call);
    if (!kinds.get(kind)?.push(call)) kinds.set(kind, [call]);
  }
  const denied = past.filter(({ outcome }) => outcome === "denied");
  return [...kinds.values()].flatMap((calls) => {
    const rule = calls.length >= suggestAfter && ruleFor(calls);
    if (!rule || denied.some((call) => matches(rule, call))) return [];
    const covered = calls.filter((call) => matches(rule, call));
    const gained = covered.filter((call) => allowedBy(existing(call), call).length === 0);
    return covered.length >= suggestAfter && gained.length >= LEAST_GAIN ? [rule] : [];
  });
}
