export type JsonScalar = string | number | boolean | null;
export type Json = JsonScalar | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** An object's own field: `constructor` and `__proto__` are ordinary argument names. */
export function fieldOf(object: JsonObject, key: string): Json | undefined {
  return Object.hasOwn(object, key) ? object[key] : undefined;
}

/** JSON text with sorted keys, so that equal values give equal text. */
export function canonicalJson(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(",")}]`;
  if (!isJsonObject(value)) return JSON.stringify(value);
  const fields = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
  return `{${fields.map(([key, field]) => `${JSON.stringify(key)}:${canonicalJson(field)}`).join(",")}}`;
}

export interface Leaf {
  /** Such as `items[0].id`. */
  path: string;
  /** The nearest key above the value: `id` there, and `tags` in `tags[1]`. */
  key: string;
  value: JsonScalar;
}

/** Every scalar in a value, in document order. */
export function leavesOf(root: Json): Leaf[] {
  const leaves: Leaf[] = [];
  const visit = (value: Json, path: string, key: string): void => {
    if (Array.isArray(value)) {
      for (const [index, item] of value.entries()) visit(item, `${path}[${index}]`, key);
    } else if (isJsonObject(value)) {
      for (const [name, field] of Object.entries(value)) visit(field, path ? `${path}.${name}` : name, name);
    } else {
      leaves.push({ path, key, value });
    }
  };
  visit(root, "", "");
  return leaves;
}
