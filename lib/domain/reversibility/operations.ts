import type { Json, JsonObject } from "../json";
import { shellLineOf } from "../shell";
import type { ProposedCall } from "../snapshot";
import { defaultStake, type Effect } from "./effect";
import { stakeValue } from "./evaluate";
import { type Annotation, annotationOf, type Ontology, statesTier } from "./ontology";
import { provisionalOf, provisionalStake } from "./provisional";
import { commandsOf, matchCommand } from "./shell-command";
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
  /** For a command: its line's argument, whether the line changes folder, and whether its words expand to themselves. */
  shell?: { argument: string; moves: boolean; literal: boolean };
}

export function operationsOf(ontology: Ontology, call: AssessedCall, index: number): Operation[] {
  const own = annotationOf(ontology, call.tool);
  const whole = (effect: Effect, guessedStake: number): Operation => ({
    call,
    index,
    name: own?.subject.name ?? call.tool,
    args: call.args,
    ...priced(own, call.args, effect, guessedStake),
  });
  const shell = shellLineOf(call);
  if (!shell) {
    const guess = provisionalOf(call);
    return [whole(guess.effect, provisionalStake(guess, call.args))];
  }
  const parts = commandsOf(shell.line);
  if (!parts) return [whole("delete", defaultStake("delete"))];

  const moves = parts.some(({ words }) => /^(cd|pushd|popd)$/.test(words[0] ?? "") || words[1] === "-C");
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
      shell: { argument: shell.argument, moves, literal: !part.dynamic && !/[*?[{~]/.test(part.words.join("")) },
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
