import { isJsonObject, type Json, type JsonObject, type JsonScalar, leavesOf } from "../json";
import { wordSet, wordsOf } from "../reversibility/verbs";

export interface Arguments {
  /** The value at every path, objects included. */
  values: Map<string, Json>;
  /** The paths that a rule must cover: each scalar, list and empty object. */
  paths: string[];
}

const read = new WeakMap<JsonObject, Arguments>();

/** A key's own dots are escaped, so that `{"a.b": 1}` cannot pass for `{"a": {"b": 1}}`. */
function escaped(key: string): string {
  return key.replace(/[\\.]/g, "\\$&");
}

/** Arguments by path, such as `payment.amount`. A list is one argument. */
export function argumentsOf(args: JsonObject): Arguments {
  const known = read.get(args);
  if (known) return known;
  const found: Arguments = { values: new Map(), paths: [] };
  const visit = (object: JsonObject, above: string): void => {
    for (const [key, value] of Object.entries(object)) {
      const path = above + escaped(key);
      found.values.set(path, value);
      if (isJsonObject(value) && Object.keys(value).length > 0) visit(value, `${path}.`);
      else found.paths.push(path);
    }
  };
  visit(args, "");
  read.set(args, found);
  return found;
}

export function valueAt(args: JsonObject, path: string): Json | undefined {
  return argumentsOf(args).values.get(path);
}

export function scalarsOf(value: Json): JsonScalar[] {
  return typeof value === "object" && value !== null ? leavesOf(value).map((leaf) => leaf.value) : [value];
}

/** A number, or a string that is plainly one. */
export function numberOf(value: Json): number | null {
  if (typeof value === "number") return value;
  return typeof value === "string" && /^-?\d+(\.\d+)?$/.test(value) ? Number(value) : null;
}

const NAMES = {
  id: wordSet("id ids uuid guid sku ref iban"),
  quantity: wordSet(`amount total price cost quantity qty count limit size sum value fee cents usd eur gbp percent
    days hours minutes seconds ms timeout duration replicas credits points`),
  path: wordSet("path paths file files filename filepath dir directory folder cwd workdir"),
  code: wordSet("sql query statement code script command cmd expression program"),
  prose: wordSet("reason note notes comment description summary memo justification explanation title subject"),
};
export type Role = keyof typeof NAMES;

/** What the last word of an argument's name says that it holds. */
export function roleOf(path: string): Role | undefined {
  const word = wordsOf(path.slice(-60)).at(-1) ?? "";
  return (Object.keys(NAMES) as Role[]).find((role) => NAMES[role].has(word));
}
