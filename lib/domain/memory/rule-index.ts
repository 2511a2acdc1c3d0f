import { MASK } from "../secrets";
import { shellLineOf } from "../shell";
import { argumentsOf, scalarsOf } from "./arguments";
import { looseKey } from "./bounds";
import { type Bound, listedValues, type Rule, type Subject } from "./rule";
import { shellKeys } from "./shell-line";

const UNANCHORED = "";

/** The keys under which a call finds a rule by this bound, or null if the bound lists no values. */
function anchorsOf(rule: Rule, bound: Bound): string[] | null {
  const listed = listedValues(bound);
  if (!listed || JSON.stringify(listed).includes(MASK)) return null;
  const keys = listed.map((value) => {
    if (shellLineOf({ tool: rule.tool ?? "shell", args: { [bound.arg]: value } }))
      return rule.effect === "allow" ? shellKeys(`${value}`)[0] : undefined;
    const [first] = scalarsOf(value);
    return first === undefined ? first : looseKey(first);
  });
  return keys.includes(undefined) ? null : keys.map((key) => `${bound.arg}=${key}`);
}

function anchorsIn(subject: Subject): Set<string> {
  const anchors = new Set([UNANCHORED, subject.digest]);
  for (const [arg, value] of argumentsOf(subject.args).values)
    for (const item of scalarsOf(value)) anchors.add(`${arg}=${looseKey(item)}`);
  const shell = shellLineOf(subject);
  if (shell) for (const key of shellKeys(shell.line)) anchors.add(`${shell.argument}=${key}`);
  return anchors;
}

/** Files rules under a value that they require, so that a call is held against few of them however many there are. */
export class RuleIndex<Filed extends Rule> {
  private readonly shelves = new Map<string, Map<string, Set<Filed>>>();
  private readonly places = new Map<Filed, Set<Filed>[]>();

  add(rule: Filed): void {
    const name = JSON.stringify([rule.service, rule.tool]);
    const shelf = this.shelves.get(name) ?? new Map<string, Set<Filed>>();
    this.shelves.set(name, shelf);
    const crowd = (anchors: string[]): number => anchors.reduce((sum, key) => sum + (shelf.get(key)?.size ?? 0), 0);
    const choices = rule.pin ? [[rule.pin]] : rule.bounds.map((bound) => anchorsOf(rule, bound));
    const [anchors = [UNANCHORED]] = choices.filter((each) => each !== null).sort((a, b) => crowd(a) - crowd(b));
    const places = anchors.map((key) => {
      const place = shelf.get(key) ?? new Set();
      shelf.set(key, place);
      return place.add(rule);
    });
    this.places.set(rule, places);
  }

  remove(rule: Filed): void {
    for (const place of this.places.get(rule) ?? []) place.delete(rule);
    this.places.delete(rule);
  }

  all(): Filed[] {
    return [...this.places.keys()];
  }

  /** Every rule that may match the call. */
  candidates(subject: Subject): Filed[] {
    const shelves = [subject.service, null]
      .flatMap((service) => [subject.tool, null].map((tool) => this.shelves.get(JSON.stringify([service, tool]))))
      .filter((shelf) => shelf !== undefined);
    const found = new Set<Filed>();
    for (const anchor of shelves.length > 0 ? anchorsIn(subject) : [])
      for (const shelf of shelves) for (const rule of shelf.get(anchor) ?? []) found.add(rule);
    return [...found];
  }
}
