import { Webhook } from "standardwebhooks";
import type { WebhookTarget } from "@/lib/contract/notifications";
import { type Message, type Receipt, SEND_SECONDS, SendFailure, TEST_WORDS, unreachable } from "./message";

const TYPES: Record<Message["event"], string> = {
  ask: "ask.opened",
  reminder: "ask.reminded",
  escalation: "ask.escalated",
  update: "ask.updated",
  close: "ask.closed",
  test: "test",
};
const LONGEST_ARGUMENTS = 16_000;

function dataOf(message: Message): object {
  if (message.event === "test") return { text: TEST_WORDS };
  const { origin: _origin, argumentLines: _lines, consoleOnly: _only, standing: _standing, ...data } = message.card;
  return { ...data, args: JSON.stringify(data.args).length > LONGEST_ARGUMENTS ? null : data.args };
}

/** The headers of the Standard Webhooks specification. */
export function signedHeaders(secret: string, id: string, time: Date, body: string): Record<string, string> {
  return {
    "webhook-id": id,
    "webhook-timestamp": String(Math.floor(time.getTime() / 1000)),
    "webhook-signature": new Webhook(secret).sign(id, time, body),
  };
}

/** `Retry-After` holds seconds or a date. */
function secondsAsked(header: string | null): number | undefined {
  if (!header) return undefined;
  const seconds = /^\d+$/.test(header) ? Number(header) : (Date.parse(header) - Date.now()) / 1000;
  return seconds > 0 ? seconds : undefined;
}

export async function sendWebhook({ url, secret }: WebhookTarget, message: Message): Promise<Receipt> {
  const body = JSON.stringify({ type: TYPES[message.event], timestamp: message.at, data: dataOf(message) });
  const response = await fetch(url, {
    method: "POST",
    body,
    headers: { "content-type": "application/json", ...signedHeaders(secret, message.id, new Date(), body) },
    redirect: "manual",
    signal: AbortSignal.timeout(SEND_SECONDS * 1000),
  }).catch((error: Error) => {
    throw unreachable("The endpoint", error.cause ?? error);
  });
  await response.body?.cancel().catch(() => {});
  const { ok, status, headers } = response;
  if (ok) return {};
  if (status === 410)
    throw new SendFailure("The endpoint answered 410 Gone, which switches a destination off.", { gone: true });
  if (status < 400) throw new SendFailure(`The endpoint answered ${status}, and redirects are not followed.`);
  throw new SendFailure(`The endpoint answered ${status}.`, { after: secondsAsked(headers.get("retry-after")) });
}
