import { isFailure } from "@/lib/domain/grounding";
import { findValues } from "@/lib/domain/grounding-text";
import { isJsonObject, type Json, leavesOf } from "@/lib/domain/json";
import type { Snapshot } from "@/lib/domain/snapshot";
import { remembering } from "../remembering";
import type { Value } from "./values";
import { coverage, type Features, shared, squeezed, stemsOf } from "./words";

export interface Field {
  key: string;
  value: string;
}

/** One thing that an observation showed: a JSON object, or a line of text. */
export interface Item {
  fields: Field[];
  /** The items listed with it, itself included. */
  list: Item[];
}

export interface Target {
  /** The argument value that names it. */
  name: string;
  /** What the run has seen of it, latest first. */
  fields: Field[];
  /** What its own record calls it, if anything. */
  title?: string;
  listed: number;
  /** Other listed items that fit the task's words as well as it does, or better. */
  rivals: number;
  /** A rival fits better. */
  outmatched: boolean;
  /** The task's words that it and its rivals share. */
  matchedOn: string;
  features: Features;
}

const LONGEST_OBSERVATION = 50_000;
const LONGEST_REMEMBERED = 8000;
const MOST_FIELDS = 40;

function collect(value: Json, list: Item[], items: Item[], depth: number): void {
  if (typeof value !== "object" || value === null || depth > 8) return;
  if (isJsonObject(value)) {
    const own = Object.entries(value).filter(([, field]) => !Array.isArray(field) || !field.some(isJsonObject));
    // An empty list is often the very answer that was sought, as in `conflicts: []`.
    const filled = own.map(([key, field]) => [key, Array.isArray(field) && field.length === 0 ? "none" : field]);
    const fields = leavesOf(Object.fromEntries(filled)).map(({ key, value }) => ({ key, value: `${value}` }));
    const item = { fields: fields.slice(0, MOST_FIELDS), list };
    list.push(item);
    items.push(item);
  }
  const siblings: Item[] = [];
  for (const child of Object.values(value)) {
    if (Array.isArray(value) && typeof child === "string") {
      siblings.push({ fields: [{ key: "", value: child }], list: siblings });
      items.push(siblings.at(-1) as Item);
    }
    collect(child, Array.isArray(value) ? siblings : [], items, depth + 1);
  }
}

function fieldsOfLine(line: string): Field[] {
  const pairs = [...line.matchAll(/(\w{1,40})"?\s?[:=]\s?(?:"([^"]{0,200})"|([^\s,;|}]{1,80}))/g)];
  const fields = pairs.map(([, key = "", quoted, bare]) => ({ key, value: quoted ?? bare ?? "" }));
  return line.includes('":') ? fields : [{ key: "", value: line.slice(0, 300) }, ...fields];
}

function parseItems(text: string): Item[] {
  const items: Item[] = [];
  try {
    collect(JSON.parse(text), [], items, 0);
    if (items.length > 0) return items;
  } catch {
    // Plain text, or JSON that was cut short.
  }
  const list: Item[] = [];
  for (const line of text.split(text.includes('":') ? /\},\s*\{/ : /\n|; /, 500)) {
    if (line.trim()) list.push({ fields: fieldsOfLine(line), list });
  }
  return list;
}

/** A run sends each observation again with every later step. */
const knownItems = remembering(100, parseItems);

export function itemsOf(observation: string): Item[] {
  const text = observation.slice(0, LONGEST_OBSERVATION);
  return text.length > LONGEST_REMEMBERED ? parseItems(text) : knownItems(text);
}

const textOf = (item: Item): string => item.fields.map(({ value }) => value).join(" | ");

/** What the last observation showed, for actions that name no record. */
export function lastFields({ history }: Snapshot): Field[] {
  return itemsOf(history.at(-1)?.observation ?? "")
    .slice(0, 4)
    .flatMap(({ fields }) => fields)
    .filter((field, _, all) => field.key !== "" || !all.some(({ key, value }) => key !== "" && value === field.value));
}

function compare(item: Item, task: Set<string>): Omit<Target, "name" | "fields"> {
  const mine = shared(stemsOf(textOf(item)), task);
  const others = item.list.filter((other) => other !== item).slice(0, 100);
  const theirs = others.map((other) => new Set(shared(stemsOf(textOf(other)), task)));
  const rivals = theirs.filter((words) => words.size > 0 && mine.every((word) => words.has(word)));
  const best = theirs.reduce((most, words) => Math.max(most, words.size), 0);
  const sameLabel = (other: Item): boolean =>
    item.fields.some(
      ({ key, value }) =>
        /name|title|subject/i.test(key) && other.fields.some((field) => field.key === key && field.value === value),
    );
  const matchedOn = item.fields.find(({ value }) => value.length > 2 && coverage(stemsOf(value), task) >= 0.5);
  return {
    listed: item.list.length,
    rivals: rivals.length,
    outmatched: best > mine.length,
    matchedOn: matchedOn?.value ?? "",
    features: {
      listed: squeezed(others.length),
      alone: others.length === 0,
      rivals: squeezed(rivals.length),
      outmatched: best > mine.length,
      lead: others.length > 0 ? Math.tanh((mine.length - best) / 2) : 0,
      fit: squeezed(mine.length),
      first: others.length > 0 && item.list[0] === item,
      namesake: others.some(sameLabel),
    },
  };
}

/** A record may hold other things' ids, and its title is not theirs. */
function titleOf({ fields }: Item, id: string): string | undefined {
  const ids = fields.filter(({ key }) => /(^|_)id$|[a-z]Id$/.test(key));
  const own = ids.find(({ key }) => key === "id") ?? (ids.length === 1 && ids[0] === fields[0] ? ids[0] : undefined);
  return own?.value === id ? fields.find(({ key }) => /^(name|title|subject)$/i.test(key))?.value : undefined;
}

const ATTRIBUTE =
  /stat(e|us)|type|kind|priority|level|role|permission|mode|action|format|currency|sensitiv|visib|count|quantity|qty|days/i;
const NAMING_KINDS = ["id", "path", "email", "name", "url", "word", "number"];

/** The records that the action's values name, the likeliest target first. */
export function findTargets(snapshot: Snapshot, values: Value[]): Target[] {
  const names = NAMING_KINDS.flatMap((kind) => values.filter((value) => value.kind === kind))
    .filter(({ key }) => !ATTRIBUTE.test(key))
    .slice(0, 8);
  if (names.length === 0) return [];
  const steps = snapshot.history.filter(({ observation }) => !isFailure(observation)).toReversed();
  const task = stemsOf(snapshot.task);
  const parsed = new Map<string, Item[]>();
  const targets: Target[] = [];
  for (const { value, kind, support } of names) {
    const name = `${value}`;
    const bare = name.toLowerCase();
    const holds = ({ key, value: text }: Field): boolean =>
      key === "" ? text.includes(name) && findValues([name], [text])[0] === 0 : text.toLowerCase() === bare;
    const found: Item[] = [];
    for (const { args, observation } of steps) {
      const askedFor = kind !== "word" && Object.values(args).some((argument) => `${argument}` === name);
      if (found.length >= 3 || !(askedFor || observation.includes(name))) continue;
      const items = parsed.get(observation) ?? itemsOf(observation);
      parsed.set(observation, items);
      const holding = items.filter((item) => item.fields.some(holds));
      const byId = holding.find((item) => item.fields.slice(0, 1).some(holds));
      const item = byId ?? (holding.length === 1 || kind === "name" ? holding[0] : undefined);
      if (item) found.push(item);
      else if (askedFor && items[0]?.list.length === 1) found.push(items[0]);
    }
    const listedIn = found.find(({ list }) => list.length > 1) ?? found[0];
    if (!listedIn) continue;
    const comparison = compare(listedIn, task);
    // A value that the task itself gives is no choice of the agent's.
    const chosen = support !== "given";
    targets.push({
      ...comparison,
      name,
      fields: found.flatMap(({ fields }) => fields),
      title: found.map((item) => titleOf(item, name)).find(Boolean),
      rivals: chosen ? comparison.rivals : 0,
      features: { ...comparison.features, chosen, contested: chosen && comparison.rivals > 0 },
    });
  }
  return targets;
}
