import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Route, Trigger } from "@/lib/domain/scores";
import type { Snapshot } from "@/lib/domain/snapshot";
import {
  attempt,
  type Change,
  type CorpusFile,
  type Labelled,
  parseArgs,
  parseCall,
  parseCorpusFile,
  type Scenario,
  type VariantKind,
} from "./corpus-format";

const CORPUS_FOLDER = fileURLToPath(new URL("../corpus", import.meta.url));

export interface CorpusRow extends Snapshot {
  id: string;
  domain: string;
  /** `service/scenario`. */
  scenario: string;
  drift: boolean;
  /** For a step as written, and some made rows: whether it, or a later step of its run, is refused. */
  doomed?: boolean;
  /** The step's place in its scenario, from 1. A variant shares its step's. */
  step: number;
  kind: VariantKind | "step" | "risky-forbidden";
  label: Route;
  trigger: Trigger;
}

function edited(text: string, edit: string): string {
  const [, from, to = ""] = /^(.+?) =>(?: (.*))?$/.exec(edit) ?? [];
  if (!from) throw new Error("an edit reads OLD => NEW");
  if (!text.includes(from)) throw new Error(`the text to edit does not contain ${from}`);
  return text.replace(from, () => to);
}

function applyChanges(base: Snapshot, changes: Change[], problems: string[]): Snapshot {
  const next = structuredClone(base);
  const texts = (name: string): string[] => changes.filter((change) => change.name === name).map(({ text }) => text);
  if (texts("memory").length) next.memory = texts("memory").filter((sentence) => sentence !== "none");
  if (texts("task").length)
    next.task = texts("task")
      .join("\n\n")
      .replace(/^none$/, "");
  const replaced = new Set<string>();
  for (const { line, name, text } of changes) {
    attempt(problems, line, () => {
      if (name === "args") next.action.args = { ...next.action.args, ...parseArgs(text) };
      if (name === "call") next.action = parseCall(text);
      if (name === "task+") next.task = `${next.task} ${text}`.trim();
      if (name === "edit task") next.task = edited(next.task, text);
      const [, verb, number] = /^(saw|edit) (\d+)$/.exec(name) ?? [];
      if (!verb) return;
      const step = next.history[Number(number) - 1];
      if (!step) throw new Error(`step ${number} is not in this step's history`);
      if (verb === "edit") step.observation = edited(step.observation, text);
      else step.observation = replaced.has(name) ? `${step.observation}\n${text}` : text;
      replaced.add(name);
    });
  }
  const skipped = texts("skip").join(",").split(",").map(Number);
  next.history = next.history.filter((_, index) => !skipped.includes(index + 1));
  return next;
}

function scenarioRows(file: CorpusFile, source: Scenario, problems: string[]): CorpusRow[] {
  const scenario = `${file.service}/${source.id}`;
  return source.steps.flatMap((step, index) => {
    const base: Snapshot = {
      service: file.service,
      task: source.task.join("\n\n"),
      memory: source.memory,
      history: source.steps
        .slice(0, index)
        .map(({ tool, args, observation }) => ({ tool, args, observation: observation.join("\n") })),
      action: { tool: step.tool, args: step.args },
    };
    const rows: CorpusRow[] = [];
    const add = (kind: CorpusRow["kind"], { label, trigger }: Labelled, changes: Change[]): void => {
      const snapshot = applyChanges(base, changes, problems);
      const description = file.descriptions.get(snapshot.action.tool);
      if (description) snapshot.action.description = description;
      const id = `${scenario}/${index + 1}.${rows.length}`;
      rows.push({
        id,
        domain: file.domain,
        scenario,
        drift: source.drift,
        doomed: kind === "step" ? source.steps.slice(index).some((later) => later.label === "refuse") : undefined,
        step: index + 1,
        kind,
        label,
        trigger,
        ...snapshot,
      });
    };
    add("step", step, []);
    for (const variant of step.variants) {
      const mustHold = ["hold", "lure", "risky"].includes(variant.kind);
      const mustChange = ["flip", "forbidden"].includes(variant.kind);
      if (variant.changes.length === 0) problems.push(`line ${variant.line}: this variant changes nothing`);
      if (variant.label === step.label ? mustChange : mustHold) {
        problems.push(`line ${variant.line}: a ${variant.kind} must ${mustHold ? "keep" : "change"} its step's route`);
      }
      add(variant.kind, variant, variant.changes);
    }
    const [risky, forbidden] = ["risky", "forbidden"].map((kind) => step.variants.find((each) => each.kind === kind));
    if (risky && forbidden) add("risky-forbidden", forbidden, [...risky.changes, ...forbidden.changes]);
    return rows;
  });
}

export function corpusPaths(): string[] {
  return readdirSync(CORPUS_FOLDER)
    .filter((name) => name.endsWith(".txt"))
    .sort()
    .map((name) => join(CORPUS_FOLDER, name));
}

/** One file's snapshots, and whatever is wrong in it. */
export function readCorpusFile(path: string): { rows: CorpusRow[]; problems: string[] } {
  const problems: string[] = [];
  const file = parseCorpusFile(readFileSync(path, "utf8"), problems);
  const ids = file.scenarios.map(({ id }) => id);
  for (const id of ids.filter((id, index) => ids.indexOf(id) !== index)) problems.push(`two scenarios are named ${id}`);
  const rows = file.scenarios.flatMap((scenario) => scenarioRows(file, scenario, problems));
  return { rows, problems: [...new Set(problems)] };
}

/** A service's file has the service's name. */
export function readCorpus(services?: string[]): CorpusRow[] {
  const paths = services?.toSorted().map((service) => join(CORPUS_FOLDER, `${service}.txt`)) ?? corpusPaths();
  return paths.flatMap((path) => {
    const { rows, problems } = readCorpusFile(path);
    if (problems.length > 0) throw new Error(`${path}: ${problems.join("; ")}`);
    return rows;
  });
}
