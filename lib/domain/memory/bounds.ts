import { canonicalJson, type Json, type JsonScalar } from "../json";
import { MASK, maskArgs } from "../secrets";
import { numberOf, roleOf, scalarsOf, valueAt } from "./arguments";
import { hasPrefix, hidesClimb, hostOf, inDomain, looksLikePath, normalisePath, urlOf } from "./places";
import { anyOf, type Bound, listedValues, type Subject, type Verdict, verdictOf } from "./rule";

/** Equal for every pair of scalars that any bound takes for equal, so it can index rules. */
export function looseKey(value: JsonScalar): string {
  const text = `${value}`.trim();
  return `${numberOf(text) ?? normalisePath(text).toLowerCase()}`;
}

function same(arg: string, a: Json, b: Json): boolean {
  if (typeof a === "string" && typeof b === "string") {
    if (a === b) return true;
    const arePaths = [a, b].every((text) => !/\s/.test(text) && looksLikePath(text));
    return (arePaths || (roleOf(arg) === "path" && !urlOf(a) && !urlOf(b))) && normalisePath(a) === normalisePath(b);
  }
  return typeof a === "object" ? canonicalJson(a) === canonicalJson(b) : a === b;
}

function limitVerdict(bound: Bound, value: JsonScalar): Verdict {
  if (bound.kind === "atMost" || bound.kind === "atLeast") {
    const number = numberOf(value);
    // A refund of -5,000 is not a small one.
    if (number === null || (number < 0 && bound.value >= 0)) return "unsure";
    return verdictOf(bound.kind === "atMost" ? number <= bound.value : number >= bound.value);
  }
  if (bound.kind === "domain") {
    const host = hostOf(`${value}`);
    return host === null ? "unsure" : verdictOf(inDomain(host, bound.value));
  }
  if (bound.kind !== "prefix" || typeof value !== "string") return "unsure";
  const isPath = roleOf(bound.arg) === "path";
  if ((isPath || bound.value.includes("/")) && hidesClimb(urlOf(value)?.pathname ?? value)) return "unsure";
  if (!isPath && !bound.value.includes("/") && /\.\.[\\/]/.test(value)) return "unsure";
  if (hasPrefix(value, bound.value, isPath)) return "yes";
  return hasPrefix(value.trim().toLowerCase(), bound.value.toLowerCase(), isPath) ? "unsure" : "no";
}

/** A listed value that holds a mask stands for any secret in that place. */
function asListed(listed: Json, { arg }: Bound, { args }: Subject, value: Json): Json {
  const masked = (typeof listed === "string" ? listed : JSON.stringify(listed)).includes(MASK);
  return masked ? (valueAt(maskArgs(args), arg) ?? null) : value;
}

/** Whether an allow rule's bound holds: for a list, of every item. */
export function boundAllows(bound: Bound, subject: Subject): boolean {
  if (bound.kind === "any") return true;
  const value = valueAt(subject.args, bound.arg);
  if (value === undefined) return false;
  if (bound.kind === "seen") return subject.seen(bound.arg);
  if (bound.kind === "equal") return same(bound.arg, bound.value, asListed(bound.value, bound, subject, value));
  const items = Array.isArray(value) ? value : [value];
  const holds = (item: Json): boolean =>
    (typeof item !== "object" || item === null) &&
    (bound.kind === "oneOf"
      ? bound.values.some((listed) => same(bound.arg, listed, item))
      : limitVerdict(bound, item) === "yes");
  return items.length > 0 && items.every(holds);
}

/** Whether a restriction's bound holds: for a list, of any item, and whatever the letter case or the type. */
export function boundRestricts(bound: Bound, subject: Subject): Verdict {
  if (bound.kind === "any") return "yes";
  const value = valueAt(subject.args, bound.arg);
  if (value === undefined) return "no";
  if (bound.kind === "seen") return verdictOf(subject.seen(bound.arg));
  const listed = listedValues(bound);
  if (!listed) return anyOf(scalarsOf(value).map((item) => limitVerdict(bound, item)));
  return verdictOf(
    listed.some((wanted) => {
      const given = asListed(wanted, bound, subject, value);
      const [keys, wantedKeys] = [new Set(scalarsOf(given).map(looseKey)), scalarsOf(wanted).map(looseKey)];
      return wantedKeys.length > 0 ? wantedKeys.every((key) => keys.has(key)) : keys.size === 0;
    }),
  );
}
