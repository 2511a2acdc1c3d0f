import type { Target } from "@/lib/contract/notifications";
import type { Config } from "../config";
import type { Destination } from "../db/generated/client";
import { log } from "../log";
import { type Message, type Receipt, SendFailure } from "./message";
import { KEY_MISSING, targetOf } from "./stored-target";

/** Each library is loaded with the first message that needs it. */
async function send(config: Config, target: Target, message: Message): Promise<Receipt> {
  switch (target.kind) {
    case "webhook":
      return (await import("./send-webhook")).sendWebhook(target, message);
    case "mail":
      return (await import("./send-mail")).sendMail(target, message);
    case "slack":
      return (await import("./slack/send-slack")).sendSlack(config, target, message);
  }
}

/** One try. Never rejects. */
export async function sendMessage(
  config: Config,
  destination: Destination,
  message: Message,
): Promise<Receipt | SendFailure> {
  const target = targetOf(config, destination);
  if (!target) return new SendFailure(KEY_MISSING);
  return send(config, target, message).catch((error: Error) => {
    if (error instanceof SendFailure) return error;
    // Only its kind, since its text may quote a credential.
    log.error({ cause: error.name, kind: target.kind }, "A message could not be written.");
    return new SendFailure(`Sayso could not write the message (${error.name}).`);
  });
}
