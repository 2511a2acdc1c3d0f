import { shellLineOf } from "../shell";
import { argumentsOf, valueAt } from "./arguments";
import { boundAllows, boundRestricts } from "./bounds";
import { allOf, anyOf, type Bound, listedValues, type Rule, type Subject, type Verdict, verdictOf } from "./rule";
import { coverLine, lineRuns, type ShellPattern } from "./shell-line";

export interface LineBound {
  bound: Bound;
  patterns: ShellPattern[];
}

/** The bound that a rule puts on a shell line, which is matched by its commands and not as text. */
export function lineBoundOf({ bounds }: Rule, argument: string | undefined): LineBound | null {
  const bound = bounds.find(({ arg }) => arg === argument);
  const lines = bound?.kind === "prefix" ? [bound.value] : bound && listedValues(bound);
  if (!bound || !lines) return null;
  return { bound, patterns: lines.map((line) => ({ line: `${line}`, open: bound.kind === "prefix" })) };
}

export function addresses(rule: Rule, { service, tool }: Pick<Subject, "service" | "tool">): boolean {
  return (rule.service ?? service) === service && (rule.tool ?? tool) === tool;
}

export function unnamedArguments({ bounds }: Rule, { args }: Subject): string[] {
  return argumentsOf(args).paths.filter(
    (path) => !bounds.some(({ arg }) => path === arg || path.startsWith(`${arg}.`)),
  );
}

/** The allow rules that cover a call: one, or several that each cover some commands of its shell line. */
export function allowedBy<Found extends Rule>(rules: Found[], subject: Subject): Found[] {
  const shell = shellLineOf(subject);
  const patterns: (ShellPattern & { rule: Found })[] = [];
  for (const rule of rules) {
    if (rule.effect !== "allow" || !addresses(rule, subject)) continue;
    if (rule.pin === subject.digest) return [rule];
    const onLine = shell && lineBoundOf(rule, shell.argument);
    const holds = !rule.pin && rule.bounds.every((bound) => bound === onLine?.bound || boundAllows(bound, subject));
    if (!holds || unnamedArguments(rule, subject).length > 0) continue;
    if (!onLine) return [rule];
    patterns.push(...onLine.patterns.map((pattern) => ({ ...pattern, rule })));
  }
  const used = shell && patterns.length > 0 ? coverLine(shell.line, patterns) : null;
  return [...new Set(used?.map(({ rule }) => rule))];
}

/** Whether an ask or refuse rule holds a call back. */
export function restricts(rule: Rule, subject: Subject): Verdict {
  if (!addresses(rule, subject)) return "no";
  if (rule.pin) return verdictOf(rule.pin === subject.digest);
  const shell = shellLineOf(subject);
  const onLine = shell && lineBoundOf(rule, shell.argument);
  const verdicts: Verdict[] = [];
  for (const bound of rule.bounds) {
    // A refund without an amount may be the whole amount.
    const leftOpen = bound.kind === "atLeast" && rule.tool !== null && valueAt(subject.args, bound.arg) === undefined;
    const verdict = leftOpen
      ? "unsure"
      : shell && bound === onLine?.bound
        ? anyOf(onLine.patterns.map((pattern) => lineRuns(shell.line, pattern)))
        : boundRestricts(bound, subject);
    if (verdict === "no") return "no";
    verdicts.push(verdict);
  }
  return rule.otherArguments || unnamedArguments(rule, subject).length === 0 ? allOf(verdicts) : "no";
}

export function matches(rule: Rule, subject: Subject): boolean {
  return rule.effect === "allow" ? allowedBy([rule], subject).length > 0 : restricts(rule, subject) !== "no";
}

/** The bounds of an allow rule that a call fails. */
export function failedBounds(rule: Rule, subject: Subject): Bound[] {
  const shell = shellLineOf(subject);
  const onLine = shell && lineBoundOf(rule, shell.argument);
  return rule.bounds.filter((bound) =>
    shell && bound === onLine?.bound ? !coverLine(shell.line, onLine.patterns) : !boundAllows(bound, subject),
  );
}
