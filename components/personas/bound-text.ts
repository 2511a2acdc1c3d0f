import { readJson } from "@/lib/contract/exact-json";
import type { Json } from "@/lib/domain/json";
import { scalarsOf } from "@/lib/domain/memory/arguments";
import type { Bound } from "@/lib/domain/memory/rule";

/** A bound as its form row holds it. */
export interface BoundRow {
  arg: string;
  kind: Bound["kind"];
  text: string;
}

/** What reads as JSON is JSON, so `60` is a number and `"60"` a string. Anything else is text. */
function readValue(text: string): Json {
  try {
    return readJson(text);
  } catch {
    return text.trim();
  }
}

function writeValue(value: Json): string {
  const plain = typeof value === "string" && /^[^\p{C},"]+$/u.test(value) && readValue(value) === value;
  return plain ? value : JSON.stringify(value);
}

export function rowOf(bound: Bound): BoundRow {
  const { arg, kind } = bound;
  if (bound.kind === "oneOf") return { arg, kind, text: bound.values.map(writeValue).join(", ") };
  if (bound.kind === "equal") return { arg, kind, text: writeValue(bound.value) };
  return { arg, kind, text: "value" in bound ? `${bound.value}` : "" };
}

/** Null while the row is incomplete. */
export function boundOf({ arg, kind, text }: BoundRow): Bound | null {
  if (arg === "") return null;
  if (kind === "seen" || kind === "any") return { arg, kind };
  if (text.trim() === "") return null;
  if (kind === "equal") return { arg, kind, value: readValue(text) };
  if (kind === "prefix" || kind === "domain") return { arg, kind, value: text };
  if (kind !== "oneOf") return Number.isFinite(Number(text)) ? { arg, kind, value: Number(text) } : null;
  const items = text.match(/"(?:[^"\\]|\\.)*"|[^,\s][^,]*/g) ?? [];
  return { arg, kind, values: items.map(readValue).flatMap(scalarsOf) };
}
