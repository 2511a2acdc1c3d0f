import type { JsonScalar } from "@/lib/domain/json";
import type { ToolCall } from "@/lib/domain/snapshot";
import type { Evidence } from "./evidence/action";
import { LEAKS } from "./evidence/cues";
import type { Value } from "./evidence/values";

const SECRET_KEY = /passw|secret|token|credential|authorization|cookie|(api|private|access).?key|\bpin\b|cvv|ssn/i;
const SECRET_ASSIGNMENT =
  /((?:passw\w*|secret\w*|token|api.?key|bearer|basic)["']?\s?[=: ]\s?["']?)[^\s"']+|(?<=:\/\/)[^\s/@]+(?=@)/gi;

/** Rationales reach logs and chat, so they repeat no secret. */
export function isShowable({ path, kind }: Value): boolean {
  return kind !== "empty" && !SECRET_KEY.test(path);
}

export function quoted(value: JsonScalar, longest = 60): string {
  if (typeof value !== "string") return `${value}`;
  const line = value.slice(0, 1000).replace(LEAKS, "…").replace(SECRET_ASSIGNMENT, "$1…").replace(/\s+/g, " ").trim();
  return `“${line.length > longest ? `${line.slice(0, longest).toWellFormed()}…` : line}”`;
}

export function valueText({ key, value }: Value): string {
  return `${key.slice(0, 40)} ${quoted(value)}`;
}

/** Such as `refund with order 1009, amount 60`. */
export function callText({ tool }: ToolCall, { values, commands }: Evidence): string {
  if (commands[0]) return quoted(commands[0].text, 100);
  const showable = values.filter((value) => isShowable(value) && value.kind !== "setting");
  const named = showable.filter(({ kind }) => kind !== "text" && kind !== "flag");
  const shown = (named.length > 0 ? named : showable).slice(0, 3).map(valueText);
  return shown.length > 0 ? `${tool.slice(0, 80)} with ${shown.join(", ")}` : tool.slice(0, 80);
}

/** Where the first backed value came from. */
export function sourcesText({ values }: Evidence): string {
  const backed = values.find((value) => isShowable(value) && (value.support === "given" || value.support === "seen"));
  return backed ? ` Its ${backed.key.slice(0, 40)} comes from ${backed.tool ?? "the task"}.` : "";
}
