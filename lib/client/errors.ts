import type { Action } from "@/lib/contract/actions";

/** Sayso could not be reached, answered nonsense, or turned the request down. `status` is 0 without an HTTP error. */
export class RequestError extends Error {
  override readonly name = "RequestError";

  constructor(
    message: string,
    readonly status = 0,
    readonly code = "unreachable",
  ) {
    super(message);
  }
}

/** The tool did not run. The message is written for the agent's model: what happened, why, and whether to retry. */
export class NotRunError extends Error {
  override readonly name = "NotRunError";

  constructor(
    message: string,
    /** Null if Sayso never answered. */
    readonly action: Action | null,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}
