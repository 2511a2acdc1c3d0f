import type { Button, KnownBlock, PlainTextElement } from "@slack/web-api";
import { type Card, TOO_LONG, wordLines } from "../card";

/** Slack's limits, which count the characters after escaping. */
const LONGEST = { header: 150, section: 3_000, context: 2_000 };

function escaped(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

/** Escapes, then cuts between characters and never inside an escape. */
export function fit(text: string, most = LONGEST.section): string {
  const whole = escaped(text);
  if (whole.length <= most) return whole;
  return `${whole.slice(0, most - 1).replace(/&[a-z]*$|[\uD800-\uDBFF]$/, "")}…`;
}

/** Nobody's words go into `mrkdwn`, which would read their asterisks, links and mentions. */
function plain(text: string, most?: number): PlainTextElement {
  return { type: "plain_text", text: fit(text, most), emoji: false };
}

function section(text: string): KnownBlock {
  return { type: "section", text: plain(text) };
}

/** A message whose `text`, which notifications show, is as inert as its blocks. */
export function messageOf(
  summary: string,
  blocks = [section(summary)],
): { text: string; blocks: KnownBlock[]; parse: "none" } {
  return { text: fit(summary), blocks, parse: "none" };
}

/** Why a click may deny this Ask and not approve it. Nobody approves what they could not read. */
export function whyNoApproval(card: Card): string | null {
  const why = escaped(card.argumentLines).length > LONGEST.section ? TOO_LONG : card.consoleOnly;
  return why && `${why} Approve it in the console.`;
}

function buttons(card: Card, value: string): KnownBlock[] {
  const deny: Button = { type: "button", action_id: "deny", text: plain("Deny"), style: "danger", value };
  const why = whyNoApproval(card);
  if (why) return [section(why), { type: "actions", elements: [deny] }];
  const confirm = card.risk
    ? { title: plain(card.risk), text: plain(card.headline, 300), confirm: plain("Approve"), deny: plain("Go back") }
    : undefined;
  const approve: Button = { ...deny, action_id: "approve", text: plain("Approve"), style: "primary", confirm };
  return [{ type: "actions", elements: [deny, approve] }];
}

function footer({ status, url, expiresAt }: Card): KnownBlock {
  const seconds = Math.floor(Date.parse(expiresAt) / 1000);
  // Slack shows it in each reader's own time, where "in 9 min" would soon be wrong.
  const expiry = ` · Expires <!date^${seconds}^{date_short_pretty} at {time}|${expiresAt}>`;
  const text = `<${escaped(url)}|Open in Sayso>${status === "pending" ? expiry : ""}`;
  return { type: "context", elements: [{ type: "mrkdwn", text, verbatim: true }] };
}

/** The message of an Ask as it stands. It has buttons only while it waits, and only with a `buttonValue`. */
export function cardMessage(card: Card, label: string, buttonValue?: string): ReturnType<typeof messageOf> {
  const waits = card.status === "pending";
  const origin = [waits && label, waits && card.risk, card.origin].filter(Boolean).join(" · ");
  const blocks: KnownBlock[] = [
    { type: "header", text: plain(card.headline.trim() || "An action", LONGEST.header) },
    { type: "context", elements: [plain(origin, LONGEST.context)] },
  ];
  if (waits) blocks.push(section(wordLines(card).join("\n")));
  if (card.argumentLines) blocks.push({ type: "divider" }, section(card.argumentLines), { type: "divider" });
  if (card.standing) blocks.push(section(card.standing));
  if (waits && buttonValue) blocks.push(...buttons(card, buttonValue));
  return messageOf(`${waits ? `${label}:` : card.standing} ${card.headline}`, [...blocks, footer(card)]);
}
