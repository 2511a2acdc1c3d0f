import { createTransport } from "nodemailer";
import type { MailTarget } from "@/lib/contract/notifications";
import { showInvisible } from "@/lib/domain/invisible";
import { maskText } from "@/lib/domain/secrets";
import { shorten } from "@/lib/domain/wording";
import { timeLeft, wordLines } from "./card";
import { type Message, type Receipt, SEND_SECONDS, SendFailure, TEST_WORDS, unreachable } from "./message";

const SUBJECTS = { ask: "Approval needed", reminder: "Reminder", escalation: "Escalated", update: "Changed" };

/** Plain text only, where nothing is markup. */
function write(message: Message): { subject: string; text: string } {
  if (message.event === "test") return { subject: "A test from Sayso", text: `${TEST_WORDS}\n` };
  const { event, card } = message;
  const label = event === "close" ? card.status.charAt(0).toUpperCase() + card.status.slice(1) : SUBJECTS[event];
  const head = [card.headline, card.origin];
  const paragraphs =
    event === "close"
      ? [head, [card.standing], [card.url]]
      : [
          card.risk ? [...head, card.risk.toUpperCase()] : head,
          [`Decide: ${card.url}`, `${card.standing} ${timeLeft(card)}`.trim()],
          wordLines(card),
          ["Arguments:", (card.argumentLines || "none").replace(/^/gm, "  ")],
          card.consoleOnly ? [`${card.consoleOnly} Read it all in the console.`] : [],
        ];
  return {
    // The dot is not ASCII, so the whole subject is encoded, and an agent's `=?utf-8?…?=` is not read as an encoding.
    subject: `${label} · ${card.headline}`,
    text: `${paragraphs
      .filter((lines) => lines.length > 0)
      .map((lines) => lines.join("\n"))
      .join("\n\n")}\n`,
  };
}

interface SmtpError extends NodeJS.ErrnoException {
  response?: string;
  responseCode?: number;
}

function failureOf(error: SmtpError, { password }: MailTarget): SendFailure {
  const { code, response = "", responseCode, message } = error;
  const final = responseCode !== undefined && responseCode >= 500;
  // Its answer to a sign-in may quote it.
  if (code === "EAUTH") return new SendFailure("The mail server did not accept the user name and password.", { final });
  if (code === "ETLS" || /certificate|SSL routines/i.test(message))
    return new SendFailure("TLS with the mail server failed. Check the port, the encryption and its certificate.");
  if (responseCode === undefined)
    return unreachable("The mail server", { code: /\bE[A-Z_]{4,}\b/.exec(message)?.[0] ?? code });
  const words = showInvisible(shorten(maskText(response, password ? [password] : []), 200));
  return new SendFailure(`The mail server answered: ${words}`, { final });
}

export async function sendMail(target: MailTarget, message: Message): Promise<Receipt> {
  const { host, port, security, user, password, from, to } = target;
  const timeout = SEND_SECONDS * 1000;
  const transport = createTransport({
    host,
    port,
    secure: security === "tls",
    requireTLS: security === "starttls",
    ignoreTLS: security === "none",
    auth: user ? { user, pass: password } : undefined,
    dnsTimeout: timeout,
    connectionTimeout: timeout,
    greetingTimeout: timeout,
    socketTimeout: timeout,
  });
  const ref = `<${message.id}@${from.split("@")[1]}>`;
  const opener = (message.event !== "test" && message.opener) || undefined;
  const { rejected } = await transport
    .sendMail({
      ...write(message),
      from: { name: "Sayso", address: from },
      to,
      messageId: ref,
      inReplyTo: opener,
      references: opener,
      headers: { "Auto-Submitted": "auto-generated" },
    })
    .catch((error: SmtpError) => {
      throw failureOf(error, target);
    });
  return { ref, warning: rejected.length > 0 ? `The mail server turned away ${rejected.join(", ")}.` : undefined };
}
