import { LIMITS } from "@/lib/contract/limits";

/** Throws for a value that JSON would change or hide, so that a reviewer never approves other than what runs. */
export function checkArgs(value: unknown, path = "args", depth = 0): void {
  if (depth > LIMITS.nesting) throw new TypeError(`args is nested more than ${LIMITS.nesting} levels deep.`);
  const refuse = (what: string): TypeError => new TypeError(`${path} is ${what}, which JSON cannot carry.`);
  if (typeof value === "number" && !Number.isFinite(value)) throw refuse(String(value));
  if (typeof value === "function" || typeof value === "symbol") throw refuse(`a ${typeof value}`);
  if (typeof value !== "object" || value === null || typeof Reflect.get(value, "toJSON") === "function") return;
  const kind = Object.prototype.toString.call(value).slice("[object ".length, -1);
  if (kind !== "Object" && kind !== "Array") throw refuse(`a ${kind}`);
  for (const [key, field] of Object.entries(value)) checkArgs(field, `${path}.${key}`, depth + 1);
}
