import { canonicalJson, type Json } from "../json";
import { MASK } from "../secrets";
import { shellLineOf } from "../shell";
import { argumentsOf, numberOf, roleOf, scalarsOf } from "./arguments";
import { keptArguments, MOST_BOUNDS } from "./kept";
import { matches } from "./match";
import { commonFolder, hostOf, looksLikePath, urlOf } from "./places";
import type { Limit, Rule, RuleEffect, Subject } from "./rule";
import type { ScopeName } from "./scope-names";
import { commandFamily, separateCommands } from "./shell-line";
import { namesTarget } from "./targets";

export interface Scope {
  name: ScopeName;
  rule: Rule;
}

/** A wider limit than `equal` for an argument, if it has one. */
type Widen = (arg: string, value: Json) => Limit | null | false;

function amountOf(arg: string, value: Json): number | null {
  const number = roleOf(arg) === "quantity" ? numberOf(value) : null;
  return number !== null && number > 0 ? number : null;
}

const incidental: Widen = (arg, value) =>
  (value === MASK || (roleOf(arg) === "prose" && typeof value === "string")) && { kind: "any" };

const upTo: Widen = (arg, value) => {
  const amount = amountOf(arg, value);
  return amount !== null && { kind: "atMost", value: amount };
};

/** The folder, site or mail domain that holds every value. */
export function placeOf(arg: string, values: Json[]): Limit | null {
  const texts = values.flatMap(scalarsOf);
  if (texts.length === 0 || !texts.every((text) => typeof text === "string")) return null;
  const [host, ...others] = new Set(texts.map(hostOf));
  if (host && others.length === 0) return { kind: "domain", value: host };
  const arePaths = texts.every((text) => !urlOf(text) && (roleOf(arg) === "path" || looksLikePath(text)));
  const folder = arePaths ? commonFolder(texts) : null;
  return folder === null ? null : { kind: "prefix", value: folder };
}

function ruleOf(effect: RuleEffect, subject: Subject, ...widens: Widen[]): Rule {
  const { paths, values } = argumentsOf(keptArguments(subject.args));
  const bounds = paths.slice(0, MOST_BOUNDS).map((arg) => {
    const value = values.get(arg) ?? null;
    const wider = widens.reduce<ReturnType<Widen>>((found, widen) => found || widen(arg, value), null);
    return { arg, ...(wider || { kind: "equal" as const, value }) };
  });
  return { effect, service: subject.service, tool: subject.tool, bounds, otherArguments: false };
}

/** The narrowest rule: it matches this call and no other. */
function exactRule(effect: RuleEffect, subject: Subject): Rule {
  const rule = ruleOf(effect, subject);
  const whole = canonicalJson(keptArguments(subject.args)) === canonicalJson(subject.args) && matches(rule, subject);
  return whole && !JSON.stringify(rule.bounds).includes(MASK) ? rule : { ...rule, pin: subject.digest };
}

function allowScopes(subject: Subject): Scope[] {
  const scope = (name: ScopeName, ...widens: Widen[]): Scope => ({
    name,
    rule: ruleOf("allow", subject, ...widens, incidental),
  });
  const shell = shellLineOf(subject);
  if (shell) {
    const line = `${keptArguments(subject.args)[shell.argument]}`;
    const [commands, family] = [separateCommands(line) ?? [], commandFamily(line)];
    const onLine =
      (limit: Limit | false): Widen =>
      (arg) =>
        arg === shell.argument && limit;
    return [
      scope("alike"),
      scope("commands", onLine(commands.length > 1 && { kind: "oneOf", values: commands })),
      scope("family", onLine(family !== null && { kind: "prefix", value: family })),
    ];
  }
  const hasAmount = [...argumentsOf(subject.args).values].some(([arg, value]) => upTo(arg, value));
  const whenTarget =
    (limit: (arg: string) => ReturnType<Widen>): Widen =>
    (arg, value) =>
      scalarsOf(value).some((item) => namesTarget(arg, item)) && limit(arg);
  return [
    scope("alike"),
    scope("smaller", upTo),
    scope("nearby", upTo, (arg, value) => placeOf(arg, [value])),
    scope(
      "seen",
      upTo,
      whenTarget((arg) => subject.seen(arg) && { kind: "seen" }),
    ),
    scope(
      "anyone",
      upTo,
      whenTarget(() => hasAmount && { kind: "any" }),
    ),
  ];
}

function restrictingScopes(subject: Subject): Scope[] {
  const { bounds, ...base } = { ...ruleOf("refuse", subject), otherArguments: true };
  const equal = bounds.filter((bound) => bound.kind === "equal");
  const line = shellLineOf(subject)?.argument;
  const targets = equal.filter(
    ({ arg, value }) => arg === line || scalarsOf(value).some((item) => namesTarget(arg, item)),
  );
  const amounts = equal.flatMap(({ arg, value }) => {
    const amount = amountOf(arg, value);
    return amount === null ? [] : [{ arg, kind: "atLeast" as const, value: amount }];
  });
  const scopes: Scope[] = [
    { name: "target", rule: { ...base, bounds: targets } },
    { name: "larger", rule: { ...base, bounds: amounts } },
  ];
  return [
    ...scopes.filter(({ rule }) => rule.bounds.length > 0),
    { name: "tool", rule: { ...base, effect: "ask", bounds: [] } },
  ];
}

/**
 * What "remember" offers for a decision, narrowest first.
 * `turnedDown` is the original of an edit, which no scope may allow.
 */
export function scopesOf(decision: "approve" | "deny", subject: Subject, turnedDown?: Subject): Scope[] {
  const narrowest = exactRule(decision === "approve" ? "allow" : "refuse", subject);
  const admitsOriginal = (rule: Rule): boolean => turnedDown !== undefined && matches(rule, turnedDown);
  const exact = admitsOriginal(narrowest) ? { ...narrowest, pin: subject.digest } : narrowest;
  const offered = new Set([JSON.stringify(narrowest)]);
  const wider = (decision === "approve" ? allowScopes(subject) : restrictingScopes(subject)).filter(({ rule }) => {
    const isNew = !offered.has(JSON.stringify(rule));
    offered.add(JSON.stringify(rule));
    return isNew && matches(rule, subject) && !admitsOriginal(rule);
  });
  return [{ name: "exact", rule: exact }, ...wider];
}
