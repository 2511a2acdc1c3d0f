import { createHash, randomBytes } from "node:crypto";
import { canonicalJson } from "@/lib/domain/json";
import type { ToolCall } from "@/lib/domain/snapshot";

export function sha256(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}

/** Equal for the same call, whatever its key order. */
export function callDigest(service: string, { tool, args }: ToolCall): string {
  return sha256(canonicalJson([service, tool, args]));
}

export function newSecret(): string {
  return randomBytes(32).toString("base64url");
}

/** Starts with the time, so that new rows land together at the end of an index. */
export function newId(prefix: string): string {
  return `${prefix}_${Date.now().toString(36)}${randomBytes(9).toString("hex")}`;
}

/** The same id for the same parts, so that a row can be reached without looking it up. */
export function derivedId(prefix: string, ...parts: (string | boolean)[]): string {
  return `${prefix}_${sha256(JSON.stringify(parts)).slice(0, 32)}`;
}
