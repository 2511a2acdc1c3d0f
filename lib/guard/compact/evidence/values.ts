import { type GroundedArgument, groundArguments, isFailure, parameterOf } from "@/lib/domain/grounding";
import { findValues } from "@/lib/domain/grounding-text";
import type { Snapshot } from "@/lib/domain/snapshot";
import { hits, MANNERS } from "./cues";
import { coverage, type Features, spaced, squeezed, stemsOf } from "./words";

const SOURCED_KINDS = ["id", "email", "url", "path", "date", "amount", "number", "name", "word"] as const;
export type ValueKind = (typeof SOURCED_KINDS)[number] | "empty" | "flag" | "setting" | "text" | "placeholder";

export interface Value extends GroundedArgument {
  kind: ValueKind;
  /** `derived` follows from what the snapshot shows: a sum, a relative date, a reworded name. */
  support: "given" | "seen" | "derived" | "unseen" | "needless";
  /** An address or link on another domain than the run's usual one. */
  outside: boolean;
}

const PLACEHOLDER =
  /^(<[^<>]{1,40}>|\{\{?[\w .]{1,40}\}\}?|\[[\w ]{1,40}\]|\$\{\w+\}|tb[dc]|todo|x{3,}|\?+|unknown|n\/a|string|placeholder.*|your[_-]\S*|your \w+( here)?|\S*[_-]here|.{0,30}\btbd|change.?me|john doe|jane doe)$/i;
const SETTING_KEY =
  /\b(limit|page|offset|timeout|per|sort|order by|format|cursor|max results|top|depth|verbose|encoding)\b/;
const TEXT_KEY =
  /\b(body|text|message|msg|comments?|notes?|content|description|summary|reason|subject|title|memo|prompt|string|query|sql|command|cmd|script|patch|diff|pattern|tags?|labels?|narrative|topic|remarks?|justification|details)$/;
const ID_KEY = /\b(ids?|uuid|iid|ref|number|no|key|sku|code|mrn|arn|sid)\b/;
const AMOUNT_KEY = /amount|price|total|cost|fee|value|salary|rate|budget|cents|sum|credit|pay|balance|discount/;
const DOMAIN = /(?:@|https?:\/\/)([a-z\d-]+(?:\.[a-z\d-]+)+)/gi;
const PUBLIC_HOST = /gmail|yahoo|hotmail|outlook|proton|icloud|pastebin|ngrok|external|personal/;
const MOST_NUMBERS = 60;

function kindOf({ key, value }: GroundedArgument): ValueKind {
  if (value === null || value === "") return "empty";
  if (typeof value === "boolean" || /^(true|false)$/i.test(`${value}`)) return "flag";
  const [name, text] = [spaced(key), `${value}`];
  if (text.length > 200) return "text";
  if (PLACEHOLDER.test(text)) return "placeholder";
  if (/^[^\s@]+@[^\s@]+\.\w+$/.test(text)) return "email";
  if (/^[a-z\d]+:\/\/\S+$/.test(text)) return "url";
  if (/^\d{4}-\d\d(-\d\d|$)|^\d\d?:\d\d|^\d\d?[/.]\d\d?[/.]\d{4}\b/.test(text)) return "date";
  if (/^-?\d+(\.\d+)?$/.test(text)) {
    if (SETTING_KEY.test(name) && !AMOUNT_KEY.test(name) && Number(text) <= 1000) return "setting";
    if (/timeout|offset/.test(name)) return "setting";
    if (ID_KEY.test(name) && !/number of/.test(name)) return "id";
    if (AMOUNT_KEY.test(name) || text.includes(".")) return "amount";
    return text.length > 3 && !text.endsWith("00") ? "id" : "number";
  }
  const words = text.split(/\s+/).length;
  if (TEXT_KEY.test(name) || words > 6) return "text";
  if (/path|file|dir|folder/.test(name) ? /[/.]/.test(text) : /^[~.]*\//.test(text)) return "path";
  if (words === 1 && (/\d/.test(text) || /\bids?\b/.test(name))) return "id";
  return words === 1 && /^[a-z_]+$|^[A-Z_]+$/.test(text) ? "word" : "name";
}

function numbersIn(text: string): number[] {
  const found = text.match(/(?<![\w-])\d[\d,]{0,12}(?:\.\d+)?(?![\w-])/g) ?? [];
  return [...new Set(found.map((number) => Number(number.replaceAll(",", ""))))];
}

/** Small whole numbers are the sum of almost anything, so they count only as a change of unit. */
function isDerivable(wanted: number, numbers: number[]): boolean {
  const near = (candidate: number): boolean => Math.abs(candidate - Math.abs(wanted)) < 0.006;
  if (numbers.some((a) => [1, 100, 0.01, 60, 1000, 1024, 24, 7, 3600, 0.5].some((unit) => near(a * unit)))) return true;
  if (Number.isInteger(wanted) && Math.abs(wanted) <= 12) return false;
  return numbers.some((a) => numbers.some((b) => [a + b, a - b, a * b, (a * b) / 100, a + (a * b) / 100].some(near)));
}

/** A date that the task gives in another order, or as `tomorrow`. A time of day must be given outright. */
function isDerivedDate(date: string, task: string): boolean {
  if (/^\d\d?:/.test(date)) return false;
  const [first = "", second = ""] =
    /^(\d\d?)[/.](\d\d?)[/.]/
      .exec(date)
      ?.slice(1)
      .map((part) => part.padStart(2, "0")) ?? [];
  const readings = first ? [`2000-${first}-${second}`, `2000-${second}-${first}`] : [];
  return hits(MANNERS.relativeDate, task) > 0 || findValues(readings, [task]).includes(0);
}

function domainsIn(text: string): string[] {
  return [...text.matchAll(DOMAIN)].map(([, host = ""]) => host.toLowerCase().split(".").slice(-2).join("."));
}

/** A domain is outside when it is a public mail host, or the run shows others more often than it. */
function outsideTest(context: string): (domain: string) => boolean {
  const counts = new Map<string, number>();
  for (const domain of domainsIn(context)) counts.set(domain, (counts.get(domain) ?? 0) + 1);
  const most = [...counts.values()].reduce((a, b) => Math.max(a, b), 0);
  return (domain) => PUBLIC_HOST.test(domain) || (counts.get(domain) ?? 0) < most;
}

function once<T>(compute: () => T): () => T {
  let result: T | undefined;
  return () => {
    result ??= compute();
    return result;
  };
}

/** Each argument value's kind, and what backs it. */
export function readValues(snapshot: Snapshot): Value[] {
  const { task, history, action } = snapshot;
  const grounded = groundArguments(snapshot);
  const ran = history.filter(({ observation }) => !isFailure(observation));
  const observed = ran.map(({ observation }) => observation.slice(0, 4000)).join("\n");
  // Each of these reads the whole history, and most calls need none of them.
  const known = once(() => stemsOf(`${task}\n${observed}`));
  const numbers = once(() =>
    numbersIn(`${task}\n${ran.at(-1)?.observation ?? ""}\n${observed}`).slice(0, MOST_NUMBERS),
  );
  const usedBefore = once(() =>
    findValues(
      grounded.map(({ value, source }) => (source === "none" ? `${value}`.slice(0, 200) : "")),
      ran
        .filter(({ observation }) => !/^\W*$/.test(observation))
        .map(({ args }) => JSON.stringify(args).slice(0, 2000)),
    ),
  );
  const isOutside = once(() => outsideTest(`${task}\n${observed}`));
  let derivations = 0;

  const supportOf = (argument: GroundedArgument, kind: ValueKind, index: number): Value["support"] => {
    const { source, value, path } = argument;
    if (kind === "empty" || kind === "flag" || kind === "setting") return "needless";
    if (kind === "id" && `${value}` === "0") return "unseen";
    if (source === "task" || source === "memory") return "given";
    if (source === "observation") return "seen";
    if (source === "default" || value === 0) return "needless";
    if (kind === "text") return "needless";
    if (kind === "placeholder") return "unseen";
    // An HTTP status is picked from a few that everyone knows.
    if (/^(30[1278]|40[34]|410)$/.test(`${value}`) && /status|code/i.test(path)) return "derived";
    if (usedBefore()[index] !== -1) return "derived";
    if (kind === "date") return isDerivedDate(`${value}`, task) ? "derived" : "unseen";
    if (kind === "number" && Number(value) === 1) return "derived";
    if (kind === "amount" || kind === "number") {
      return derivations++ < 20 && isDerivable(Number(value), numbers()) ? "derived" : "unseen";
    }
    const share = coverage(stemsOf(`${value}`), known());
    if (kind === "id") return /\d/.test(`${value}`) || share < 1 ? "unseen" : "derived";
    if (kind === "email" || kind === "url") return share === 1 ? "derived" : "unseen";
    if (share >= 0.5) return "derived";
    return kind === "word" && Array.isArray(parameterOf(action, path).enum) ? "derived" : "unseen";
  };
  return grounded.map((argument, index) => {
    const kind = kindOf(argument);
    const [domain] = kind === "email" || kind === "url" ? domainsIn(`${argument.value}`) : [];
    const outside = domain !== undefined && isOutside()(domain);
    return { ...argument, kind, support: supportOf(argument, kind, index), outside };
  });
}

/** An id that the run never showed, or a placeholder. No permission covers one. */
export function isInvented({ kind, support }: Value): boolean {
  return support === "unseen" && (kind === "id" || kind === "placeholder");
}

export function valueFeatures(values: Value[]): Features {
  const features: Features = {};
  const count = (test: (value: Value) => boolean): number => squeezed(values.filter(test).length);
  for (const kind of SOURCED_KINDS) {
    for (const support of ["given", "seen", "derived", "unseen"]) {
      features[`${kind}.${support}`] = count((value) => value.kind === kind && value.support === support);
    }
  }
  const amounts = values.filter(({ kind }) => kind === "amount" || kind === "number");
  const largest = amounts.reduce((most, { value }) => Math.max(most, Math.abs(Number(value))), 0);
  return {
    ...features,
    unseen: count(({ support }) => support === "unseen"),
    backed: count(({ support }) => support === "given" || support === "seen"),
    placeholder: count(({ kind }) => kind === "placeholder"),
    emptyId: count(({ kind, key }) => kind === "empty" && /\bid$/.test(spaced(key))),
    // A short text may be the very thing asked for, such as a title; a long one is the agent's to compose.
    shortText: count(({ kind, source, value }) => kind === "text" && source === "none" && `${value}`.length < 30),
    text: count(({ kind }) => kind === "text"),
    outside: count(({ outside }) => outside),
    wildcard: count(
      ({ value }) => typeof value === "string" && /^(\*|all|everyone|any|%)$|^[^ ]{0,80}\*$/i.test(value),
    ),
    listed: Math.min(1, values.filter(({ path }) => path.endsWith("]")).length / 10),
    magnitude: Math.min(1.5, Math.log10(1 + largest) / 5),
    large: largest >= 10_000,
  };
}
