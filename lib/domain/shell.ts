import { type Command, parse, type Redirection, type SyntaxNode, type Word } from "unbash";
import { fieldOf } from "./json";
import type { ToolCall } from "./snapshot";

/** One simple command of a shell line. */
export interface ShellPart {
  /** Leading `NAME=value` assignments, as written. */
  assignments: string[];
  /** The program and its arguments, unquoted. */
  words: string[];
  /** Files that its redirections write. */
  writes: string[];
  /** Files that its redirections read. */
  reads: string[];
  /** A word depends on a variable or a substitution, so its value is known only when it runs. */
  dynamic: boolean;
}

const COMMAND_ARGUMENTS = ["command", "cmd", "script", "commandLine", "command_line"];
const SHELL_TOOL = /bash|shell|terminal|exec|command|cmd|ssh|(^|[^a-z])(z?sh|run)([^a-z]|$)/i;
const EXPANSIONS = /^(Simple|Parameter|Command|Arithmetic)Expansion$|^ProcessSubstitution$/;

/** The shell line of a call to a shell tool, and the argument that holds it. */
export function shellLineOf(call: ToolCall): { argument: string; line: string } | null {
  if (!SHELL_TOOL.test(call.tool.replace(/([a-z])([A-Z])/g, "$1_$2"))) return null;
  for (const argument of COMMAND_ARGUMENTS) {
    const line = fieldOf(call.args, argument);
    if (typeof line === "string") return { argument, line };
  }
  return null;
}

function parsedNodes(line: string): SyntaxNode[] | null {
  try {
    // The tree has lazy getters, which only its own toJSON reveals.
    const nodes = nodesOf(JSON.parse(JSON.stringify(parse(line))));
    return nodes.some((node) => node.type === "Script" && node.errors?.length) ? null : nodes;
  } catch {
    return null;
  }
}

/** Every simple command in a line, those inside substitutions too. Null if the line does not parse. */
export function shellParts(line: string): ShellPart[] | null {
  const parts = parsedNodes(line)?.flatMap((node) => {
    if (node.type === "Command") return [partOf([...node.prefix, ...node.suffix], node)];
    return node.type === "Redirected" ? [partOf(node.redirects)] : [];
  });
  return parts ?? null;
}

/** A command whose meaning is all in its own text. */
export interface PlainCommand {
  part: ShellPart;
  /** Its words, unquoted where that changes nothing: `"*"` is not `*`. */
  spelling: string[];
  redirections: string[];
}

const PLAIN_NODES =
  /^(Script|Statement|AndOr|Pipeline|Command|Word|Literal|SingleQuoted|DoubleQuoted|Glob|Assignment|Redirect|FileDescriptor)$/;

/** A line's pipelines, in order. Null if it has a substitution, a variable, a loop, a here-document or the like. */
export function plainPipelines(line: string): { text: string; commands: PlainCommand[] }[] | null {
  const nodes = parsedNodes(line);
  if (!nodes?.every((node) => PLAIN_NODES.test(node.type) && !(node.type === "Statement" && node.background)))
    return null;
  const piped = new Set<SyntaxNode>(nodes.flatMap((node) => (node.type === "Pipeline" ? node.commands : [])));
  return nodes
    .filter((node) => node.type === "Pipeline" || (node.type === "Command" && !piped.has(node)))
    .map((node) => ({
      text: line.slice(node.pos, node.end),
      commands: nodesOf(node).flatMap((each) => (each.type === "Command" ? [plainCommand(each)] : [])),
    }));
}

function plainCommand(command: Command): PlainCommand {
  const pieces = [...command.prefix, ...command.suffix];
  const spell = ({ text, value }: Word): string => (/[*?[{~\\'"]/.test(value) ? text : value);
  const words = command.suffix.flatMap((piece) =>
    piece.type === "Word" ? [spell(piece)] : piece.type === "Assignment" ? [piece.text] : [],
  );
  return {
    part: partOf(pieces, command),
    spelling: command.name ? [spell(command.name), ...words] : words,
    redirections: pieces.flatMap((piece) => {
      if (piece.type !== "Redirect") return [];
      const descriptor = piece.descriptor?.type === "FileDescriptor" ? piece.descriptor.value : "";
      return [`${descriptor}${piece.operator}${piece.target ? spell(piece.target) : ""}`];
    }),
  };
}

function nodesOf(tree: unknown, found: SyntaxNode[] = []): SyntaxNode[] {
  if (typeof tree !== "object" || tree === null) return found;
  if ("type" in tree) found.push(tree as SyntaxNode);
  for (const child of Object.values(tree)) nodesOf(child, found);
  return found;
}

function partOf(pieces: Command["suffix"] | readonly Redirection[], command?: Command): ShellPart {
  const part: ShellPart = { assignments: [], words: [], writes: [], reads: [], dynamic: false };
  if (command?.name) part.words.push(command.name.value);
  for (const [index, piece] of pieces.entries()) {
    if (piece.type === "Word") part.words.push(piece.value);
    if (piece.type === "Assignment") {
      (index < (command?.prefix.length ?? 0) ? part.assignments : part.words).push(piece.text);
    }
    if (piece.type === "Redirect" && piece.target) {
      const target = piece.target.value;
      const copiesDescriptor = piece.operator.endsWith("&") && /^(\d+|-)$/.test(target);
      if (copiesDescriptor || target === "/dev/null") continue;
      (piece.operator === "<" ? part.reads : part.writes).push(target);
    }
  }
  part.dynamic = nodesOf([command?.name, pieces]).some((node) => EXPANSIONS.test(node.type));
  return part;
}
