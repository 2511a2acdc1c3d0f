import { isJsonObject, type JsonObject } from "../json";
import { shellLineOf } from "../shell";
import { defaultStake, type Effect } from "./effect";
import { statesTier } from "./ontology";
import { checkOntology } from "./parse";
import { provisionalOf } from "./provisional";
import { alwaysWrites, mayWrite, wordsOf } from "./verbs";

export interface ToolSpecification {
  tool: string;
  description?: string | undefined;
  schema?: JsonObject | undefined;
  /** What its HTTP method or its MCP annotations claim. */
  hint?: "read" | "write" | "delete" | undefined;
}

/** Lines for an admin to confirm. There are none where each call decides, as with a shell or SQL. */
export interface Draft {
  tool: string;
  effect: Effect | "varies";
  declarations: string[];
  statements: string[];
}

const OPPOSITES =
  `enable disable, suspend resume, pause resume, lock unlock, block unblock, archive unarchive, mute unmute,
  assign unassign, subscribe unsubscribe, attach detach, activate deactivate, close reopen, start stop, add remove`
    .split(",")
    .map((pair) => pair.trim().split(" "));
const MAKES_UP_FOR: Record<string, string[]> = { create: ["delete", "remove", "cancel"], book: ["cancel"] };

/** Drafts each tool, pairing those whose names differ in an opposite verb. */
export function draftTools(tools: ToolSpecification[]): Draft[] {
  const byWords = new Map(tools.map(({ tool }) => [wordsOf(tool).join(" "), tool]));
  return tools.map((specification) => draftTool(specification, byWords));
}

function draftTool(
  { tool, description = "", schema = {}, hint }: ToolSpecification,
  byWords: Map<string, string>,
): Draft {
  const names = Object.keys(isJsonObject(schema.properties) ? schema.properties : {});
  const words = wordsOf(tool);
  const takesSql = names.includes("sql") || (words.includes("sql") && names.includes("query"));
  if (takesSql || shellLineOf({ tool, args: Object.fromEntries(names.map((name) => [name, ""])) })) {
    return { tool, effect: "varies", declarations: [], statements: [] };
  }
  const guess = provisionalOf({ tool, args: {}, description, schema });
  const effect = hinted(guess.effect, hint, words);
  const name = written(tool);
  if (effect === "read") return { tool, effect, declarations: [], statements: [`read_only(${name})`] };

  const entity = `${words.filter((word) => !mayWrite(word) && /^[a-z]/.test(word)).slice(-1)[0] ?? "record"}`;
  const slot = /^(args|result)$/.test(entity) ? "record" : entity;
  const partner = (verbsFor: (verb: string) => string[]): string | undefined =>
    words
      .flatMap((word, at) => verbsFor(word).map((verb) => byWords.get(words.with(at, verb).join(" "))))
      .find((other) => other !== undefined);
  const inverse =
    effect === "write" &&
    partner((verb) => OPPOSITES.flatMap((pair) => (pair.includes(verb) ? pair.filter((other) => other !== verb) : [])));
  const compensator =
    effect === "write" && partner((verb) => (Object.hasOwn(MAKES_UP_FOR, verb) ? (MAKES_UP_FOR[verb] ?? []) : []));

  const { amount } = guess;
  const stake = amount
    ? `args.${pathSegment(amount.argument)}${amount.scale === 1 ? "" : ` * ${amount.scale}`}`
    : defaultStake(effect);
  const draft = (declarations: string[], ...statements: string[]): Draft => ({
    tool,
    effect,
    declarations,
    statements: [...statements, `stake(${name}, ${stake})`],
  });
  const slotLine = `slot_definition(${slot}, state, string)`;
  if (inverse) return draft([slotLine], `inverse_of(${written(inverse)}, ${name}, ${slot}.state, 0.9)`);
  if (compensator) {
    return draft(
      [slotLine, "loss_class_definition(leftover_record, weight=0.05)"],
      `compensates(${written(compensator)}, ${name}, ${slot}.state, leftover_record, 0.9)`,
      `undo_arguments(${written(compensator)}, ${name}, id = result.id)`,
    );
  }
  if (effect === "send" || effect === "grant") {
    return draft(["sink_definition(outside, external=true)"], `external_side_effect(${name}, outside, 1)`);
  }
  return draft(
    [slotLine, "loss_class_definition(lost_data, weight=1)"],
    `irreversibly_consumes(${name}, ${slot}.state, lost_data, 1)`,
  );
}

/** A hint is the server's own word, so it cannot make a read of a name that writes. */
function hinted(guess: Effect, hint: ToolSpecification["hint"], words: string[]): Effect {
  if (hint === "read") return words.some(alwaysWrites) ? guess : "read";
  if (hint === "delete") return "delete";
  return hint === "write" && guess === "read" && !/^(search|query|list|find)$/.test(words[0] ?? "") ? "write" : guess;
}

function written(tool: string): string {
  return /^[A-Za-z_][\w.:/-]*$/.test(tool) ? tool : JSON.stringify(tool);
}

function pathSegment(name: string): string {
  return /^\w+$/.test(name) ? name : JSON.stringify(name);
}

/** Appends drafts to an ontology's source. What it already says of a tool, class or sink stands. */
export function withDrafts(source: string, drafts: Draft[]): string {
  const { ontology } = checkOntology(source);
  const present = new Set(source.split(/\r\n?|\n/).map((line) => line.trim()));
  const declared = new Set([...ontology.lossClasses.keys(), ...ontology.sinks]);
  const done = new Set<string>();
  const declarations = new Set<string>();
  const blocks: string[] = [];
  for (const draft of drafts) {
    const known = ontology.tools.get(draft.tool);
    if (done.has(draft.tool) || (known && statesTier(known))) continue;
    done.add(draft.tool);
    for (const line of draft.declarations) {
      const name = /^(?:loss_class|sink)_definition\((\w+)/.exec(line)?.[1] ?? "";
      if (!present.has(line) && !declared.has(name)) declarations.add(line);
    }
    blocks.push(draft.statements.filter((line) => !(known?.stake && line.startsWith("stake("))).join("\n"));
  }
  const added = [[...declarations].join("\n"), ...blocks].filter(Boolean);
  return added.length === 0 ? source : `${[source.trimEnd(), ...added].filter(Boolean).join("\n\n")}\n`;
}
