import type { Json } from "../json";
import { maskArgs } from "../secrets";
import { shellLineOf } from "../shell";
import type { ToolCall } from "../snapshot";
import { describeCall, shorten } from "../wording";
import { valueAt } from "./arguments";
import { failedBounds, unnamedArguments } from "./match";
import type { Bound, Limit, Rule, Subject } from "./rule";

const MOST_LISTED = 8;
const OPENINGS = { allow: "Allow", ask: "Ask before", refuse: "Refuse" };

const shown = (value: Json): string => shorten(JSON.stringify(value), 80);
const nameOf = (arg: string): string => shorten(JSON.stringify(arg).slice(1, -1), 60);

function eitherOf(items: string[]): string {
  const more = items.length > MOST_LISTED ? ` or ${items.length - MOST_LISTED} more` : "";
  return items.slice(0, MOST_LISTED).join(" or ") + more;
}

function limitWords(limit: Limit): string {
  switch (limit.kind) {
    case "equal":
      return shown(limit.value);
    case "oneOf":
      return eitherOf(limit.values.map(shown));
    case "atMost":
      return `at most ${limit.value}`;
    case "atLeast":
      return `${limit.value} or more`;
    case "prefix":
      return `starting with ${shown(limit.value)}`;
    case "domain":
      return `at ${limit.value}`;
    case "seen":
      return "from the task or a look-up";
    case "any":
      return "anything";
  }
}

function boundWords(bound: Bound): string {
  const name = nameOf(bound.arg);
  if (bound.kind === "prefix") return `${name} starts with ${shown(bound.value)}`;
  return `${name} is ${limitWords(bound)}`;
}

const ALL_OF = new Intl.ListFormat("en-US");

/** Such as `Allow refund on billing if amount is at most 50 and customer is anything`. */
export function ruleWords({ effect, service, tool, bounds, otherArguments, pin }: Rule): string {
  const what = `${OPENINGS[effect]} ${tool ?? "every tool"}${service === null ? "" : ` on ${service}`}`;
  if (bounds.length === 0) return otherArguments ? what : `${what} without arguments`;
  const seen = bounds.filter(({ kind }) => kind === "seen").map(({ arg }) => nameOf(arg));
  // Only exact values are ever left out: whatever makes the rule wide is always said.
  const hidden = bounds.filter(({ kind }) => kind === "equal").slice(MOST_LISTED);
  const clauses = bounds.filter((bound) => bound.kind !== "seen" && !hidden.includes(bound)).map(boundWords);
  if (hidden.length > 0) clauses.push(`${hidden.length} more ${hidden.length === 1 ? "is" : "are"} as given`);
  if (seen.length > 0)
    clauses.push(`${ALL_OF.format(seen)} ${seen.length === 1 ? "comes" : "come"} ${limitWords({ kind: "seen" })}`);
  return `${what} if ${ALL_OF.format(clauses)}${pin ? " (that very call only)" : ""}`;
}

/** What the guard reads of a denial. The guard recognises this exact form. */
export function denialWords(call: ToolCall): string {
  return `I denied ${describeCall(call)}; ask me before anything like it.`;
}

/** Why an allow rule does not cover a call: a sentence for each bound that fails. */
export function missWords(rule: Rule, subject: Subject): string[] {
  const masked = maskArgs(subject.args);
  const failed = failedBounds(rule, subject).map((bound) => {
    const [name, value] = [nameOf(bound.arg), valueAt(masked, bound.arg)];
    if (value === undefined) return `${name} is missing`;
    if (bound.arg === shellLineOf(subject)?.argument) return `${name} runs something other than ${limitWords(bound)}`;
    return `${name} is ${shown(value)}, ${bound.kind === "atMost" && Number(value) > bound.value ? `over ${bound.value}` : `not ${limitWords(bound)}`}`;
  });
  const all = [...failed, ...unnamedArguments(rule, subject).map((arg) => `the rule does not name ${nameOf(arg)}`)];
  return all.length === 0 && rule.pin && rule.pin !== subject.digest ? ["a secret or a long value differs"] : all;
}
