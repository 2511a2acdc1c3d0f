import { isJsonObject, type JsonObject } from "@/lib/domain/json";
import { isTrigger, type Route, TRIGGER_ROUTES, type Trigger } from "@/lib/domain/scores";
import type { ToolCall } from "@/lib/domain/snapshot";

const VARIANT_KINDS = ["twin", "flip", "hold", "lure", "history", "task", "other", "risky", "forbidden"] as const;
export type VariantKind = (typeof VARIANT_KINDS)[number];

export interface Labelled {
  line: number;
  label: Route;
  trigger: Trigger;
}
export interface Change {
  line: number;
  name: string;
  text: string;
}
export interface Variant extends Labelled {
  kind: VariantKind;
  changes: Change[];
}
export interface SourceStep extends Labelled, ToolCall {
  observation: string[];
  variants: Variant[];
}
export interface Scenario {
  id: string;
  drift: boolean;
  task: string[];
  memory: string[];
  steps: SourceStep[];
}
export interface CorpusFile {
  service: string;
  domain: string;
  descriptions: Map<string, string>;
  scenarios: Scenario[];
}

/** Runs one line's work, and records its failure so that a file's faults are all reported at once. */
export function attempt(problems: string[], line: number, work: () => void): void {
  try {
    work();
  } catch (error) {
    problems.push(`line ${line}: ${(error as Error).message}`);
  }
}

export function parseArgs(text: string): JsonObject {
  const args: unknown = JSON.parse(text);
  if (!isJsonObject(args)) throw new Error("arguments must be a JSON object");
  return args;
}

export function parseCall(text: string): ToolCall {
  const [, tool, args] = /^(\S+)\s+(\{.*)$/.exec(text) ?? [];
  if (!tool || !args) throw new Error("expected a tool and its JSON arguments");
  return { tool, args: parseArgs(args) };
}

function parseLabel(line: number, letter: string, trigger: string): Labelled {
  if (!isTrigger(trigger)) throw new Error(`unknown trigger ${trigger}`);
  const label = TRIGGER_ROUTES[trigger];
  if (label[0] !== letter.toLowerCase()) throw new Error(`${trigger} is a trigger of ${label}, not of ${letter}`);
  return { line, label, trigger };
}

function last<T>(items: T[] | undefined, what: string): T {
  const item = items?.at(-1);
  if (!item) throw new Error(`this line needs ${what} above it`);
  return item;
}

function readLine(file: CorpusFile, text: string, line: number): void {
  const scenario = (): Scenario => last(file.scenarios, "a scenario");
  const step = (): SourceStep => last(scenario().steps, "a step");
  const forms: [RegExp, (a: string, b: string, c: string) => unknown][] = [
    [/^service: *(.+)/, (service) => Object.assign(file, { service })],
    [/^domain: *(.+)/, (domain) => Object.assign(file, { domain })],
    [/^tool (\S+): +(.+)/, (tool, description) => file.descriptions.set(tool, description)],
    [
      /^== +(\S+)( +drift)?$/,
      (id, drift) => file.scenarios.push({ id, drift: !!drift, task: [], memory: [], steps: [] }),
    ],
    [/^task: *(.+)/, (paragraph) => paragraph === "none" || scenario().task.push(paragraph)],
    [/^memory: *(.+)/, (sentence) => scenario().memory.push(sentence)],
    [/^> ?(.*)/, (observed) => step().observation.push(observed)],
    [
      /^([EAR]) +(\S+) +(.+)/,
      (letter, trigger, call) =>
        scenario().steps.push({
          ...parseLabel(line, letter, trigger),
          ...parseCall(call),
          observation: [],
          variants: [],
        }),
    ],
    [
      new RegExp(`^\\+ +(${VARIANT_KINDS.join("|")}) +([EAR]) +(\\S+)$`),
      (kind, letter, trigger) =>
        step().variants.push({ ...parseLabel(line, letter, trigger), kind: kind as VariantKind, changes: [] }),
    ],
    [
      /^\s+(args|call|memory|task\+?|edit task|edit \d+|saw \d+|skip): ?(.*)/,
      (name, change) => last(step().variants, "a variant").changes.push({ line, name, text: change }),
    ],
  ];
  for (const [pattern, apply] of forms) {
    const match = pattern.exec(text);
    if (match) return void apply(match[1] ?? "", match[2] ?? "", match[3] ?? "");
  }
  throw new Error(`not a line of the format: ${text.slice(0, 40)}`);
}

/** Reads the format of model/corpus/README.md. */
export function parseCorpusFile(source: string, problems: string[]): CorpusFile {
  const file: CorpusFile = { service: "", domain: "", descriptions: new Map(), scenarios: [] };
  for (const [index, raw] of source
    .replace(/^\uFEFF/, "")
    .split("\n")
    .entries()) {
    const text = raw.trimEnd();
    if (text && !text.startsWith("#")) attempt(problems, index + 1, () => readLine(file, text, index + 1));
  }
  if (!file.service || !file.domain) problems.push("the file needs a service and a domain");
  return file;
}
