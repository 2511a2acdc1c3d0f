import type { JsonScalar } from "@/lib/domain/json";
import { isSecretKey, MASK, maskText } from "@/lib/domain/secrets";
import type { ToolCall } from "@/lib/domain/snapshot";
import { shorten } from "@/lib/domain/wording";
import type { Evidence } from "./evidence/action";
import { LEAKS } from "./evidence/cues";
import type { Target } from "./evidence/records";
import type { Value } from "./evidence/values";

/** Rationales reach logs and chat, so they repeat no secret. */
export function isShowable({ key, kind }: Value): boolean {
  return kind !== "empty" && !isSecretKey(key);
}

export function quoted(value: JsonScalar, longest = 60): string {
  if (typeof value !== "string") return `${value}`;
  const line = maskText(value.slice(0, 1000)).replace(LEAKS, MASK).replace(/\s+/g, " ").trim();
  return `“${shorten(line, longest)}”`;
}

export function valueText({ key, value }: Value): string {
  return `${key.slice(0, 40)} ${quoted(value)}`;
}

/** What an earlier result calls the record behind an id. */
function titleOf({ kind, value }: Value, targets: Target[]): string {
  const title = targets.find(({ name }) => kind === "id" && name === `${value}`)?.title;
  return title ? ` (${quoted(title, 40)})` : "";
}

/** Such as `refund with order 1009, amount 60`. */
export function callText({ tool }: ToolCall, { values, commands, targets }: Evidence): string {
  if (commands[0]) return quoted(commands[0].text, 100);
  const showable = values.filter((value) => isShowable(value) && value.kind !== "setting");
  const named = showable.filter(({ kind }) => kind !== "text" && kind !== "flag");
  const listed = named.length > 0 ? named : showable;
  const shown = [...new Set(listed.map(({ key }) => key))].slice(0, 3).map((key) => {
    const [first, ...rest] = listed.filter((value) => value.key === key) as [Value, ...Value[]];
    const [second] = rest;
    const others =
      rest.length === 1 && second ? `${quoted(second.value)}${titleOf(second, targets)}` : `${rest.length} more`;
    return `${valueText(first)}${titleOf(first, targets)}${second ? ` and ${others}` : ""}`;
  });
  return shown.length > 0 ? `${tool.slice(0, 80)} with ${shown.join(", ")}` : tool.slice(0, 80);
}

/** Where the first backed value came from. */
export function sourcesText({ values }: Evidence): string {
  const backed = values.find((value) => isShowable(value) && (value.support === "given" || value.support === "seen"));
  return backed ? ` Its ${backed.key.slice(0, 40)} comes from ${backed.tool ?? "the task"}.` : "";
}
