import type { DeliveryEvent } from "@/lib/contract/notifications";
import type { Card } from "./card";

/** How long a destination has to take one message. */
export const SEND_SECONDS = 15;

export const TEST_WORDS = "This is a test from Sayso. Asks will arrive here.";

export interface AskMessage {
  /** The delivery's id, which is the same on every try. */
  id: string;
  event: Exclude<DeliveryEvent, "test">;
  at: Date;
  card: Card;
  /** The `ref` of the message that opened this Ask here. */
  opener: string | null;
}
export type Message = AskMessage | { id: string; event: "test"; at: Date };

export interface Receipt {
  ref?: string;
  /** What went wrong although it was taken. */
  warning?: string;
}

/** Its message is stored and shown, so it never quotes a credential or a library's own error. */
export class SendFailure extends Error {
  override readonly name = "SendFailure";

  constructor(
    message: string,
    /** `final`: another try would fail too. `gone`: send nothing more. `after`: the seconds that it asked for. */
    readonly advice: { final?: boolean; gone?: boolean; after?: number } = {},
  ) {
    super(message);
  }
}

/** Only the system's code is kept of an error, whose text may quote the request. */
export function unreachable(what: string, cause: unknown): SendFailure {
  const { name, code } = (cause ?? {}) as NodeJS.ErrnoException;
  if (name === "TimeoutError" || code === "ETIMEDOUT" || code === "ECONNABORTED")
    return new SendFailure(`${what} did not answer in time.`);
  return new SendFailure(`${what} cannot be reached${typeof code === "string" ? ` (${code})` : ""}.`);
}
