import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Command, Option } from "commander";
import { isJsonObject } from "@/lib/domain/json";
import { type Route, TRIGGER_ROUTES, type Trigger } from "@/lib/domain/scores";
import type { Snapshot } from "@/lib/domain/snapshot";
import { readJsonLines } from "@/lib/guard/evaluation/json-lines";
import { readLabelledRows } from "@/lib/guard/evaluation/labelled-rows";
import { DEFAULT_FORMAT, PROMPT_STYLES, type PromptFormat, promptFor } from "@/lib/guard/language/prompt";
import { readCorpus } from "../training/corpus-rows";
import { splitOf } from "../training/split";
import { completionFor } from "./completion";

// Prompts are rendered here, by the code that serves them, so that training and serving cannot drift apart.

type Row = Snapshot & { label: Route; trigger?: Trigger; written?: string };

/** The JSON after the decision token of one of the paper's records. Its thinking is left out: we read the first token. */
function writtenWords(record: unknown): string | undefined {
  const completion = isJsonObject(record) ? record.completion : undefined;
  const last = Array.isArray(completion) ? completion.at(-1) : completion;
  const text = isJsonObject(last) ? last.content : last;
  return typeof text === "string" ? /\|>\s*(\{.*\})/s.exec(text.replace(/<think>.*?<\/think>/s, ""))?.[1] : undefined;
}

function fileRows(path: string): Row[] {
  const words = readJsonLines(path, writtenWords);
  return readLabelledRows(path).map((row, index) => ({ ...row, written: words[index] }));
}

function writeRecords(path: string, rows: Row[], format: PromptFormat): void {
  const lines = rows.flatMap((row) => {
    const { messages, unread } = promptFor(row, format);
    const cause = row.trigger && TRIGGER_ROUTES[row.trigger] === row.label ? row.trigger : row.label;
    const completion = completionFor(row.label, row.action.tool, cause, row.written);
    return unread ? [] : `${JSON.stringify({ prompt: messages, completion })}\n`;
  });
  writeFileSync(path, lines.join(""));
  console.error(`Wrote ${lines.length} records to ${path}; ${rows.length - lines.length} were too long.`);
}

interface Options {
  out: string;
  corpus: boolean;
  style: PromptFormat["style"];
  characters: string;
}

function main(files: string[], { out, corpus: withCorpus, style, characters }: Options): void {
  const format = { style, characters: Number(characters), tuned: true };
  if (!Number.isInteger(format.characters) || format.characters < 500)
    throw new Error("--characters must be a whole number, 500 or more.");
  if (!withCorpus && files.length === 0) throw new Error("With --no-corpus, name at least one file.");
  const corpus = withCorpus ? readCorpus() : [];
  const rows = [...corpus.filter((row) => splitOf(row) === "train"), ...files.flatMap(fileRows)];
  mkdirSync(out, { recursive: true });
  writeRecords(join(out, "train.jsonl"), rows, format);
  writeFileSync(join(out, "sayso.json"), JSON.stringify(format));
}

const program = new Command("records")
  .description("render training records for a language-model guard")
  .argument("[files...]", "labelled rows, exported decisions, or Safety Sentry's records")
  .requiredOption("--out <folder>", "where to write them")
  .option("--no-corpus", "leave Sayso's own corpus out")
  .addOption(new Option("--style <style>", "how a snapshot is shown").choices(PROMPT_STYLES).default("prose"))
  .option("--characters <n>", "the most that a snapshot may take", String(DEFAULT_FORMAT.characters))
  .action(main);
await program.parseAsync().catch((error: Error) => program.error(error.message));
