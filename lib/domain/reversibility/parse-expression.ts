import type { Json } from "../json";
import type { Cursor } from "./cursor";
import type { Bound, Comparison, StakeFactor, Term } from "./ontology";

const MAX_NESTING = 32;
const UNIT_MS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };
const SEGMENT = /[\p{L}\p{M}\p{N}_-]+/uy;
const CONSTANT = /(true|false)\b(?!\s*([.=!<>]|in\b))/iy;

/** Called for each `entity.slot`, which may be declared further down. */
export type UseSlot = (entity: string, slot: string, column: number) => void;

export function parseBound(cursor: Cursor, useSlot: UseSlot, depth = 0): Bound {
  const conjunction = (): Bound => joined("and", /and\b/iy, cursor, () => negation(cursor, useSlot, depth));
  return joined("or", /or\b/iy, cursor, conjunction);
}

function joined(kind: "and" | "or", word: RegExp, cursor: Cursor, part: () => Bound): Bound {
  const first = part();
  const parts = [first];
  while (cursor.take(word)) parts.push(part());
  return parts.length === 1 ? first : { kind, parts };
}

function negation(cursor: Cursor, useSlot: UseSlot, depth: number): Bound {
  if (depth > MAX_NESTING) cursor.fail(`A bound nests at most ${MAX_NESTING} deep.`);
  if (cursor.take(/not\b/iy)) return { kind: "not", inner: negation(cursor, useSlot, depth + 1) };
  if (cursor.skip("(")) {
    const inner = parseBound(cursor, useSlot, depth + 1);
    cursor.require(")");
    return inner;
  }
  const constant = cursor.take(CONSTANT);
  if (constant) return { kind: "constant", holds: constant.toLowerCase() === "true" };
  const left = boundTerm(cursor, useSlot);
  const negated = cursor.take(/not(?=\s+in\b)/iy);
  const written = cursor.take(/!=|<=|>=|==?|<|>|in\b/iy) ?? cursor.expected("one of = != < <= > >= in");
  const operator = written.toLowerCase().replace("==", "=") as Comparison;
  const column = cursor.column;
  const right = boundTerm(cursor, useSlot);
  if (operator === "in" && (right.kind === "now" || (right.kind === "literal" && !Array.isArray(right.value)))) {
    cursor.fail('"in" takes a list, as in ["pending", "paid"].', column);
  }
  const comparison: Bound = { kind: "compare", operator, left, right };
  return negated ? { kind: "not", inner: comparison } : comparison;
}

function boundTerm(cursor: Cursor, useSlot: UseSlot): Term {
  const column = cursor.column;
  const term = parseTerm(cursor, useSlot);
  return term.kind === "result" ? cursor.fail("A bound is tested before the call has a result.", column) : term;
}

export function parseTerm(cursor: Cursor, useSlot: UseSlot): Term {
  const value = list(cursor) ?? scalar(cursor);
  if (value !== null) return { kind: "literal", value };
  if (cursor.take(/now\b(?!\.)/iy)) return { kind: "now", offsetMs: offset(cursor) };
  const column = cursor.column;
  const root = cursor.name("a value, args.name, entity.slot or now");
  const path = pathAfter(cursor);
  const [slot] = path;
  if (slot === undefined) {
    return cursor.fail(`"${root}" is neither args.name nor entity.slot. A string takes double quotes.`, column);
  }
  if (root === "args" || root === "result") return { kind: root, path };
  useSlot(root, slot, column);
  return { kind: "fact", path: [root, ...path] };
}

export function parseStake(cursor: Cursor): StakeFactor[] {
  const factors = [factor(cursor)];
  while (cursor.take(/[*×]/y)) factors.push(factor(cursor));
  return factors;
}

function factor(cursor: Cursor): StakeFactor {
  const column = cursor.column;
  const number = cursor.number();
  if (number !== null) return number >= 0 ? number : cursor.fail("A stake cannot be negative.", column);
  const count = cursor.take(/count\s*\(/iy) !== null;
  if (!cursor.take(/args(?=\.)/y)) cursor.expected(count ? "args.name" : "a number, args.name or count(args.name)");
  const path = pathAfter(cursor);
  if (count) cursor.require(")");
  return { count, path };
}

function pathAfter(cursor: Cursor): string[] {
  const path: string[] = [];
  while (cursor.skip("."))
    path.push(cursor.string() ?? cursor.take(SEGMENT) ?? cursor.expected("a name after the dot"));
  return path;
}

function scalar(cursor: Cursor): Json {
  const truth = cursor.take(/(true|false)\b(?!\.)/iy);
  return truth ? truth.toLowerCase() === "true" : (cursor.string() ?? cursor.number());
}

function list(cursor: Cursor): Json[] | null {
  const opening = cursor.take(/[[(]/y);
  if (!opening) return null;
  const closing = opening === "[" ? "]" : ")";
  const items: Json[] = [];
  while (!cursor.skip(closing)) {
    if (items.length > 0 && !cursor.skip(",")) cursor.expected(`"," or "${closing}"`);
    items.push(scalar(cursor) ?? cursor.expected("a string, a number, true or false"));
  }
  return items;
}

function offset(cursor: Cursor): number {
  const sign = cursor.take(/[+-]/y);
  if (!sign) return 0;
  const duration = cursor.take(/\d{1,6}[smhd]\b/y) ?? cursor.expected("a duration such as 30m, 24h or 7d");
  return Number.parseInt(sign + duration, 10) * (UNIT_MS[duration.slice(-1)] ?? 0);
}
