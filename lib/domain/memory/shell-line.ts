import { LRUCache } from "lru-cache";
import { shellEffect } from "../reversibility/shell-effect";
import { wordSet } from "../reversibility/verbs";
import { MASK, maskText } from "../secrets";
import { type PlainCommand, plainPipelines, type ShellPart, shellParts } from "../shell";
import { looksLikePath, normalisePath } from "./places";
import { allOf, anyOf, type Verdict } from "./rule";

/** A rule's shell line. An open one may be followed by more words. */
export interface ShellPattern {
  line: string;
  open: boolean;
}

interface Stage {
  words: string[];
  /** Its words, assignments and redirections: equal for two spellings of one command. */
  key: string;
  bare: boolean;
  reads: boolean;
}

interface Line {
  /** Equal for two spellings of one line. */
  key: string;
  parts: ShellPart[] | null;
  /** Null where the commands cannot be taken apart, since one may change what another means. */
  pipelines: { text: string; stages: Stage[] }[] | null;
}

const CHANGES_SHELL = wordSet(`cd pushd popd export declare typeset local readonly set unset shopt source . alias
  unalias eval exec trap hash enable umask builtin command read mapfile readarray let`);

/** `./` and a final slash are kept: to git, rsync and the shell's search for a program they mean something. */
function tidyWord(word: string): string {
  if (!looksLikePath(word) || /[\s\\]/.test(word)) return word;
  return `${word.startsWith(".") ? "./" : ""}${normalisePath(word)}${word.endsWith("/") ? "/" : ""}`;
}

function stageOf({ part, spelling, redirections }: PlainCommand): Stage {
  const words = spelling.map(tidyWord);
  const bare = part.assignments.length + part.writes.length + part.reads.length === 0;
  const key = JSON.stringify([part.assignments, words, redirections]);
  return { words, key, bare, reads: bare && shellEffect(part) === "read" };
}

const keyOf = (stages: Stage[]): string => stages.map(({ key }) => key).join("|");

const lines = new LRUCache<string, Line>({
  maxSize: 4_000_000,
  sizeCalculation: (_line, text) => text.length + 100,
  memoMethod(text) {
    const plain = plainPipelines(text);
    const changesShell = ({ part }: PlainCommand): boolean =>
      CHANGES_SHELL.has(part.words[0] ?? "set") || (part.words[0] === "printf" && part.words.includes("-v"));
    const apart = plain?.length && !plain.some(({ commands }) => commands.some(changesShell));
    const pipelines = apart ? plain.map(({ text, commands }) => ({ text, stages: commands.map(stageOf) })) : null;
    const key = pipelines?.map(({ stages }) => keyOf(stages)).join(";") ?? text.trim();
    return { key, parts: shellParts(text), pipelines };
  },
});

const wholeKey = (text: string): string => lines.memo(text).key;

/** The pipelines of a line that stand by themselves, as written. */
export function separateCommands(line: string): string[] | null {
  return lines.memo(line).pipelines?.map(({ text }) => text) ?? null;
}

/** A closed pattern can cover a line only if its own first key is among the line's. */
export function shellKeys(line: string): string[] {
  const parts = (lines.memo(line).pipelines ?? []).flatMap(({ stages }) => [
    keyOf(stages),
    ...stages.map(({ key }) => key),
  ]);
  return [wholeKey(line), ...parts];
}

/** The line as a pattern with a masked secret reads it. A "secret" that is really shell syntax is not hidden. */
function asPatternReads(line: string, pattern: string): string {
  if (!pattern.includes(MASK)) return line;
  const shape = (text: string): string | undefined =>
    plainPipelines(text)
      ?.flatMap(({ commands }) => commands.map(({ spelling, redirections }) => [spelling.length, redirections.length]))
      .join();
  const masked = maskText(line);
  return shape(line) !== undefined && shape(line) === shape(masked) ? masked : line;
}

function coversStages(pattern: ShellPattern, stages: Stage[]): boolean {
  const [only, ...more] = lines.memo(pattern.line).pipelines ?? [];
  if (!only || more.length > 0) return false;
  if (keyOf(only.stages) === keyOf(stages)) return true;
  const [[start], [stage]] = [only.stages, stages];
  if (!pattern.open || only.stages.length > 1 || stages.length > 1 || !start?.bare || !stage?.bare) return false;
  // `git log` does not cover `git log --output=x`.
  return start.words.every((word, index) => word === stage.words[index]) && (stage.reads || !start.reads);
}

/** The patterns that together cover a line, or null if a part of it is left over. */
export function coverLine<Pattern extends ShellPattern>(line: string, patterns: Pattern[]): Pattern[] | null {
  const whole = patterns.find((pattern) => wholeKey(pattern.line) === wholeKey(asPatternReads(line, pattern.line)));
  if (whole) return [whole];
  const { pipelines } = lines.memo(line);
  if (!pipelines) return null;
  const cover = (stages: Stage[]): Pattern | undefined => patterns.find((pattern) => coversStages(pattern, stages));
  // What is piped into a command may be its program, so only readers can be piped into freely.
  const used = pipelines.flatMap(
    ({ stages }) =>
      cover(stages) ?? stages.map((stage, index) => (index === 0 || stage.reads ? cover([stage]) : undefined)),
  );
  return used.every((pattern) => pattern !== undefined) ? [...new Set(used)] : null;
}

function looseWords({ words }: ShellPart): string[] {
  return words.map((word, index) => (index === 0 ? word.replace(/^.*\//, "") : normalisePath(word)));
}

function partRuns(part: ShellPart, wanted: ShellPart, open: boolean): Verdict {
  const [words, start] = [looseWords(part), looseWords(wanted)];
  const begins = start.every((word, index) => word === words[index]);
  const writes = wanted.writes.every((file) => part.writes.map(normalisePath).includes(normalisePath(file)));
  if (begins && writes && (open || words.length === start.length)) return "yes";
  if (part.dynamic && (words[0] === start[0] || /[$`]/.test(part.words[0] ?? ""))) return "unsure";
  // Behind sudo, xargs or `sh -c`, or among other flags.
  const inner = new Set(part.words.flatMap((word) => word.split(/[\s;&|()'"`]+/)).map(normalisePath));
  return writes && start.every((word) => inner.has(word) || word === words[0]) ? "unsure" : "no";
}

/** Whether a line runs a restriction's commands anywhere within it. */
export function lineRuns(line: string, pattern: ShellPattern): Verdict {
  const text = asPatternReads(line, pattern.line);
  if (wholeKey(text) === wholeKey(pattern.line)) return "yes";
  const [{ parts }, wanted] = [lines.memo(text), lines.memo(pattern.line).parts];
  if (!parts) return "unsure";
  if (!wanted?.length) return "no";
  const each = wanted.map((one) => anyOf(parts.map((part) => partRuns(part, one, pattern.open))));
  return allOf(each);
}

/** Such as `npm test`: the start that a family of harmless commands shares, or null if they have none. */
export function commandFamily(line: string): string | null {
  const { pipelines, parts } = lines.memo(line);
  const [part, ...others] = parts ?? [];
  if (!part || others.length > 0 || !pipelines?.[0]?.stages[0]?.bare) return null;
  const named = part.words.findIndex((word) => !/^[a-z][\w:-]*$/.test(word));
  const start = part.words.slice(0, named < 0 ? undefined : named).slice(0, 3);
  const effect = shellEffect(part);
  if (effect === "read") return start.slice(0, 2).join(" ") || null;
  return effect === "write" && /\b(test|lint|check|build|fmt|format|pytest|vitest|tsc)$/.test(start.join(" "))
    ? start.join(" ")
    : null;
}
