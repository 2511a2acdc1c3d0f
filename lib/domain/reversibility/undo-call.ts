import { isJsonObject, type Json, type JsonObject, leavesOf } from "../json";
import type { ToolCall } from "../snapshot";
import { type Scope, termName, termValue } from "./evaluate";
import { mcpPrefixOf, type UndoEdge } from "./ontology";
import type { Operation } from "./operations";

export interface UndoCall extends ToolCall {
  /** What its arguments still wait for, such as `result.id`. It can be run only when this is empty. */
  missing: string[];
}

/** The call that undoes an operation along one edge. */
export function undoCallFor(operation: Operation, edge: UndoEdge, scope: Scope): UndoCall {
  const { values, missing } = undoValues(operation, edge, scope);
  const { call, shell } = operation;
  if (!shell || !edge.undoer.words) {
    const prefix = mcpPrefixOf(edge.undoer.name) ? "" : mcpPrefixOf(call.tool);
    return { tool: prefix + edge.undoer.name, args: Object.fromEntries(values), missing };
  }
  const operands = values.flatMap(([, value]) => value).map(shellWord);
  if (shell.moves) missing.push("the folder in which the command ran");
  if (!shell.literal && operands.length > 0) missing.push("what the command's words expanded to");
  const line = [...edge.undoer.words, ...operands].join(" ");
  const kept = Object.entries(call.args).filter(([name]) => name !== "description");
  return { tool: call.tool, args: { ...Object.fromEntries(kept), [shell.argument]: line }, missing };
}

function undoValues(
  operation: Operation,
  edge: UndoEdge,
  scope: Scope,
): { values: [string, Json][]; missing: string[] } {
  const declared = operation.annotation?.undoArguments.get(edge.undoer.name);
  if (declared) {
    const values: [string, Json][] = [];
    const missing: string[] = [];
    for (const { name, value: term } of declared) {
      const value = termValue(term, scope);
      if (value === undefined || wasRounded(value)) missing.push(termName(term));
      else values.push([name, value]);
    }
    return { values, missing };
  }
  const same = Object.entries(operation.shell ? { operands: scope.args.operands ?? [] } : scope.args);
  if (edge.undoer.name !== operation.name) return { values: same, missing: [] };
  // The same arguments would do it again, so each one that is named like a slot takes the slot's earlier value.
  const earlier = earlierValues(scope.facts);
  return {
    values: same.map(([name, value]) => [name, earlier.has(name) ? (earlier.get(name) ?? null) : value]),
    missing: same.some(([name]) => earlier.has(name) && !/(^|_)id$/.test(name)) ? [] : ["the earlier values"],
  };
}

/** Past 2^53 a parsed id is no longer the one that was written, and the undo would reach something else. */
function wasRounded(value: Json): boolean {
  return leavesOf(value).some(
    (leaf) => typeof leaf.value === "number" && Math.abs(leaf.value) > Number.MAX_SAFE_INTEGER,
  );
}

function earlierValues(facts: JsonObject): Map<string, Json> {
  return new Map(Object.values(facts).flatMap((slots) => (isJsonObject(slots) ? Object.entries(slots) : [])));
}

function shellWord(value: Json): string {
  const text = typeof value === "string" ? value : JSON.stringify(value);
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}
