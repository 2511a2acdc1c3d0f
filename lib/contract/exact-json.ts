import { printParseErrorCode, visit } from "jsonc-parser";
import type { Json, JsonObject } from "@/lib/domain/json";
import { SaysoError } from "./errors";
import { LIMITS } from "./limits";

// JSON.parse rounds 9007199254740993 and reorders keys, so arguments travel as the text that they arrived in.
const sourceTexts = new WeakMap<object, string>();

export interface ReadOptions {
  nesting?: number;
  /** The key under which arguments stand, where it is not `args`. */
  argsKey?: string;
  /** What a number becomes when a double cannot hold it. By default its digits, as a string. */
  unsafeNumber?: (digits: string) => unknown;
}

/**
 * Parses strictly: a repeated key is an error, and `__proto__` is an ordinary key.
 * The root and each object under an `args` key keep their exact text for `writeJson`, so they must not be changed.
 */
export function readJson(
  text: string,
  { nesting = LIMITS.nesting, argsKey = "args", unsafeNumber = String }: ReadOptions = {},
): Json {
  const open: { value: Json[] | JsonObject; key: string; offset: number }[] = [];
  let root: Json = null;
  const put = (value: Json): void => {
    const parent = open.at(-1);
    if (!parent) root = value;
    else if (Array.isArray(parent.value)) parent.value.push(value);
    else if (parent.key !== "__proto__") parent.value[parent.key] = value;
    else
      Object.defineProperty(parent.value, parent.key, { value, enumerable: true, writable: true, configurable: true });
  };
  const begin = (value: Json[] | JsonObject, offset: number): void => {
    if (open.length >= nesting) throw new SaysoError("invalid", `The JSON is nested more than ${nesting} levels deep.`);
    put(value);
    open.push({ value, key: "", offset });
  };
  const end = (offset: number): void => {
    const closed = open.pop();
    if (closed && (open.at(-1)?.key ?? argsKey) === argsKey)
      sourceTexts.set(closed.value, text.slice(closed.offset, offset + 1));
  };
  visit(
    text,
    {
      onObjectBegin: (offset) => begin({}, offset),
      onArrayBegin: (offset) => begin([], offset),
      onObjectEnd: end,
      onArrayEnd: end,
      onObjectProperty: (key, _offset, _length, _line, _column, path) => {
        const parent = open.at(-1);
        if (!parent) return;
        if (Object.hasOwn(parent.value, key))
          throw new SaysoError("invalid", `${[...path(), key].join(".")}: this key appears twice`);
        parent.key = key;
      },
      onLiteralValue: (value: Json, offset, length) => {
        if (typeof value !== "number" || Math.abs(value) <= Number.MAX_SAFE_INTEGER) return put(value);
        const digits = text.slice(offset, offset + length);
        put(Number.isFinite(value) && /[.e]/i.test(digits) ? value : (unsafeNumber(digits) as Json));
      },
      onError: (code, _offset, _length, line, column) => {
        const cause = printParseErrorCode(code)
          .replace(/\B[A-Z]/g, " $&")
          .toLowerCase();
        throw new SaysoError("not_json", `This is not JSON: ${cause} at line ${line + 1}, column ${column + 1}.`);
      },
    },
    { disallowComments: true },
  );
  return root;
}

/** Arguments from their stored text. */
export function readArgs(text: string): JsonObject {
  return readJson(text) as JsonObject;
}

/** JSON.stringify, except that objects from `readJson` keep their exact text and a bigint is written as a number. */
export function writeJson(value: unknown): string {
  const exact: string[] = [];
  // Not randomUUID, which a browser offers over HTTPS only.
  const marker = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const text = JSON.stringify(value, (_key, field: unknown) => {
    const source =
      typeof field === "bigint" ? String(field) : typeof field === "object" && field && sourceTexts.get(field);
    return source ? `${marker}${exact.push(source) - 1}` : field;
  });
  if (exact.length === 0) return text;
  const [first, ...rest] = text.split(`"${marker}`);
  return first + rest.map((piece, index) => exact[index] + piece.slice(piece.indexOf('"') + 1)).join("");
}
