import type { Json, JsonObject } from "../json";
import { type ShellPart, shellLineOf, shellParts } from "../shell";
import type { ProposedCall } from "../snapshot";
import { defaultStake, type Effect } from "./effect";
import { stakeValue } from "./evaluate";
import { type Annotation, type Ontology, statesTier } from "./ontology";
import { provisionalOf, provisionalStake } from "./provisional";
import { shellEffect } from "./shell-effect";

/** A call to assess. One that already ran may bring the facts that held before it, and its result. */
export interface AssessedCall extends ProposedCall {
  facts?: JsonObject;
  result?: Json;
}

/** What the search works on: a whole call, or one command of a shell line. */
export interface Operation {
  call: AssessedCall;
  /** The call's place in the batch. */
  index: number;
  name: string;
  /** The call's arguments; a command has `operands` and `flags`. */
  args: JsonObject;
  /** Null where the ontology gives it no tier. */
  annotation: Annotation | null;
  mutates: boolean;
  stake: number | null;
  /** For a command: the argument that holds the line, and whether its words mean the same when run again. */
  shell?: { argument: string; repeatable: boolean };
}

export function operationsOf(ontology: Ontology, call: AssessedCall, index: number): Operation[] {
  const own = ontology.tools.get(call.tool);
  const whole = (effect: Effect, guessedStake: number): Operation => ({
    call,
    index,
    name: call.tool,
    args: call.args,
    ...priced(own, call.args, effect, guessedStake),
  });
  const shell = shellLineOf(call);
  if (!shell) {
    const guess = provisionalOf(call);
    return [whole(guess.effect, provisionalStake(guess, call.args))];
  }
  const parts = shellParts(shell.line)?.flatMap(withRedirections);
  if (!parts) return [whole("delete", defaultStake("delete"))];

  const moves = parts.some(({ words }) => /^(cd|pushd|popd)$/.test(words[0] ?? ""));
  const operations: Operation[] = [];
  const left: Effect[] = [];
  for (const part of parts) {
    const { annotation, args } = matchCommand(ontology, part);
    const effect = shellEffect(part);
    if (own && !annotation) {
      left.push(effect);
      continue;
    }
    operations.push({
      call,
      index,
      name: annotation?.subject.name ?? part.words[0] ?? call.tool,
      args,
      ...priced(annotation, args, effect, defaultStake(effect)),
      shell: { argument: shell.argument, repeatable: !part.dynamic && !moves && !/[*?[{~]/.test(part.words.join("")) },
    });
  }
  // What is said of the shell tool itself covers the commands that have no line of their own.
  const [worst] = left.sort((a, b) => defaultStake(b) - defaultStake(a));
  return worst ? [...operations, whole(worst, defaultStake(worst))] : operations;
}

function priced(
  known: Annotation | undefined,
  args: JsonObject,
  effect: Effect,
  guessedStake: number,
): Pick<Operation, "annotation" | "mutates" | "stake"> {
  const annotation = known && statesTier(known) ? known : null;
  const mutates = annotation ? !annotation.readOnly : effect !== "read" || Boolean(known?.stake);
  if (!mutates) return { annotation, mutates, stake: 0 };
  if (known?.stake) return { annotation, mutates, stake: stakeValue(known.stake, args) };
  return { annotation, mutates, stake: effect === "read" ? defaultStake("write") : guessedStake };
}

/** A redirection into a file is a command of its own, named `>`. */
function withRedirections(part: ShellPart): ShellPart[] {
  return [part, ...part.writes.map((file) => ({ ...part, assignments: [], words: [">", file] }))];
}

/** The most specific `shell("…")` that fits: its plain words lead the command, and its flags stand anywhere. */
function matchCommand(ontology: Ontology, part: ShellPart): { annotation: Annotation | undefined; args: JsonObject } {
  const [path = "", ...rest] = unwrapped(part.words);
  const flags = rest.filter(isFlag);
  const plain = rest.filter((word) => !isFlag(word));
  let best: Annotation | undefined;
  let operands = plain;
  for (const annotation of ontology.commands.get(path.replace(/^(\/usr)?\/bin\//, "")) ?? []) {
    const wanted = annotation.subject.words?.slice(1) ?? [];
    const leading = wanted.filter((word) => !isFlag(word));
    const fits =
      leading.every((word, at) => plain[at] === word) &&
      wanted.filter(isFlag).every((flag) => flags.some((given) => holdsFlag(given, flag))) &&
      !(annotation.readOnly && part.assignments.length > 0);
    if (!fits || (best && rank(best) >= rank(annotation))) continue;
    best = annotation;
    operands = plain.slice(leading.length);
  }
  return { annotation: best, args: { operands, flags } };
}

/** Of two that are equally specific, the permanent one wins. */
function rank({ subject, permanent }: Annotation): number {
  return (subject.words?.length ?? 0) * 2 + (permanent ? 1 : 0);
}

function unwrapped(words: string[]): string[] {
  const start = words.findIndex((word) => !/^(sudo|env|command|nohup|time|xargs|\w+=.*)$/.test(word));
  return start > 0 ? words.slice(start) : words;
}

function isFlag(word: string): boolean {
  return /^-./.test(word);
}

/** `-rf` holds `-f`, and `--force=yes` holds `--force`. */
function holdsFlag(given: string, flag: string): boolean {
  if (/^-[a-z]$/i.test(flag) && /^-[a-z]+$/i.test(given)) return given.includes(flag.slice(1));
  return given === flag || given.startsWith(`${flag}=`);
}
