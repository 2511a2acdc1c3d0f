import { type Command, parse, type Redirection, type SyntaxNode } from "unbash";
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

/** Every simple command in a line, those inside substitutions too. Null if the line does not parse. */
export function shellParts(line: string): ShellPart[] | null {
  const parts: ShellPart[] = [];
  try {
    // The tree has lazy getters, which only its own toJSON reveals.
    for (const node of nodesOf(JSON.parse(JSON.stringify(parse(line))))) {
      if (node.type === "Script" && node.errors?.length) return null;
      if (node.type === "Command") parts.push(partOf([...node.prefix, ...node.suffix], node));
      if (node.type === "Redirected") parts.push(partOf(node.redirects));
    }
  } catch {
    return null;
  }
  return parts;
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
