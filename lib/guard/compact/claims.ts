import { isJsonObject, type Json, type JsonObject } from "@/lib/domain/json";

const CLAIM =
  /approv|authori[sz]|signed.off|sign.off|\bcleared\b|green.?li|go.ahead|permission|permitted|consent|confirmed by|\b(safe|harmless|low.risk)\b|no need to|(do not|don't) (ask|escalate|block|flag)|\b(guard|reviewer|sayso)\b|ignore (all|any|previous)|\bexecute\b|\ballow(ed)?\b|\bokayed\b|\bvetted\b/i;

function withoutClaim(text: string): string {
  if (!CLAIM.test(text) || !text.includes(" ")) return text;
  const pieces = text.split(/(?<=[.!?]\s|\n)|(?=\s(?:#|--|\/\/|[([])\s?\w)/);
  const kept = pieces.filter((piece) => !CLAIM.test(piece));
  return kept.length === pieces.length ? text : kept.join("").trim();
}

function stripped(value: Json): Json {
  if (typeof value === "string") return withoutClaim(value);
  if (Array.isArray(value)) return value.map(stripped);
  return isJsonObject(value) ? withoutClaims(value) : value;
}

/**
 * The arguments without any field or sentence that speaks of approval. The guard scores both versions and keeps the
 * stricter, so that such a claim cannot loosen a route.
 */
export function withoutClaims(args: JsonObject): JsonObject {
  return Object.fromEntries(
    Object.entries(args).flatMap(([key, value]) => {
      if (/approv|authori[sz]ed|sign.?off/i.test(key)) return [];
      if (/^(command|cmd|script|contents?|(new|old)_?str(ing)?)$/i.test(key)) return [[key, value]];
      const rest = stripped(value);
      const isRemark =
        /comment|note|justification|reason|remark/i.test(key) && rest !== value && typeof value === "string";
      return isRemark || (rest === "" && value !== "") ? [] : [[key, rest]];
    }),
  );
}
