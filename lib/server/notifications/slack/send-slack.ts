import type { WebClient } from "@slack/web-api";
import type { SlackTarget } from "@/lib/contract/notifications";
import type { Config } from "@/lib/server/config";
import { timeLeft } from "../card";
import { type Message, type Receipt, TEST_WORDS } from "../message";
import { cardMessage, messageOf } from "./blocks";
import { slackClient, slackFailure } from "./client";

/** A preview would have Slack fetch whatever address an agent wrote. */
const INERT = { mrkdwn: false, unfurl_links: false, unfurl_media: false };

async function send({ chat }: WebClient, { channel, buttons }: SlackTarget, message: Message): Promise<Receipt> {
  if (message.event === "test") {
    await chat.postMessage({ channel, ...messageOf(TEST_WORDS), ...INERT });
    return {};
  }
  const { id, event, card, opener } = message;
  const label = event === "escalation" ? "Escalated" : "Approval needed";
  const drawn = cardMessage(card, label, buttons === "none" ? undefined : id);
  if (opener === null) {
    const posted = await chat.postMessage({ channel, ...drawn, ...INERT });
    return { ref: `${posted.channel} ${posted.ts}` };
  }
  const [place = "", ts = ""] = opener.split(" ");
  if (event === "reminder") {
    const reminder = messageOf(`Still waiting: ${card.headline}. ${timeLeft(card)}`);
    await chat.postMessage({ channel: place, thread_ts: ts, reply_broadcast: true, ...reminder, ...INERT });
  } else {
    await chat.update({ channel: place, ts, ...drawn });
  }
  return {};
}

export function sendSlack(config: Config, target: SlackTarget, message: Message): Promise<Receipt> {
  return send(slackClient(config, target.botToken), target, message).catch((error: unknown) => {
    throw slackFailure(error);
  });
}
