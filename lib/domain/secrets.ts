import { isJsonObject, type Json, type JsonObject } from "./json";

export const MASK = "[secret]";

const SECRET_WORDS =
  "password|passwd|passphrase|pwd|secret|token|api_?key|access_?key|private_?key|secret_?key|credentials?|authorization|cookie|cvv|cvc";
const SECRET_KEY = new RegExp(`(^|_)(${SECRET_WORDS})(_(value|hash|string|header))?$`);
const CURSOR_KEY = /(page|next|continuation|sync|cursor)_token$/;

/** Each pattern's first group is kept, and the rest of the match is the secret. */
const SECRET_TEXTS = [
  /()-----BEGIN [A-Z ]{0,30}PRIVATE KEY-----[\s\S]*?(?:-----END [A-Z ]{0,30}PRIVATE KEY-----|$)/g,
  /()\b(?:sayso_|sk-|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|glpat-|xox[abprs]-|whsec_)[\w-]{12,}/g,
  /()\bAKIA[0-9A-Z]{16}\b/g,
  /()(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,}/g,
  /(\bBearer +|\bAuthorization: *(?:Basic|Token) +)[\w.~+/=-]{8,}/gi,
  /(:\/\/[^\s:/@]{0,100}:)[^\s/@]{1,200}(?=@)/g,
  new RegExp(
    `((?:${SECRET_WORDS.replace("|authorization", "").replaceAll("_?", "[_-]?")})(?:\\\\?["'])? ?[=:] ?(?:\\\\?["'])?|--(?:password|token|api-key) )[^\\s"'&,;\\\\[][^\\s"'&,;\\\\]{3,}`,
    "gi",
  ),
];

/** Whether an argument's name says that its value is a secret. */
export function isSecretKey(key: string): boolean {
  const words = key
    .replace(/([a-z])([A-Z])/g, "$1_$2")
    .replace(/[-. ]/g, "_")
    .toLowerCase();
  return SECRET_KEY.test(words) && !CURSOR_KEY.test(words);
}

/** Hides what looks like a key, token or password, and any of the `known` secrets. */
export function maskText(text: string, known: string[] = []): string {
  const withoutKnown = known.reduce((rest, secret) => rest.replaceAll(secret, MASK), text);
  return SECRET_TEXTS.reduce((rest, pattern) => rest.replace(pattern, `$1${MASK}`), withoutKnown);
}

function mapValues(value: Json, secret: boolean, change: (value: string | number, secret: boolean) => Json): Json {
  if (Array.isArray(value)) return value.map((item) => mapValues(item, secret, change));
  if (!isJsonObject(value))
    return typeof value === "string" || typeof value === "number" ? change(value, secret) : value;
  return Object.fromEntries(
    Object.entries(value).map(([key, field]) => [key, mapValues(field, secret || isSecretKey(key), change)]),
  );
}

/** The values under secret names, longest first, to mask them where prose quotes them. */
export function secretsOf(args: JsonObject): string[] {
  const found = new Set<string>();
  mapValues(
    args,
    false,
    (value, secret) => secret && String(value).length >= 4 && found.size < 100 && !!found.add(String(value)),
  );
  return [...found].sort((a, b) => b.length - a.length);
}

export function maskArgs(args: JsonObject): JsonObject {
  const known = secretsOf(args);
  const mask = (value: string | number, secret: boolean): Json =>
    secret && value !== "" ? MASK : typeof value === "string" ? maskText(value, known) : value;
  return mapValues(args, false, mask) as JsonObject;
}
