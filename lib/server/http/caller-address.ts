import type { IncomingMessage } from "node:http";
import type { Config } from "../config";

/** Carries the address to code under Next.js, which cannot see the socket. */
export const CALLER_HEADER = "x-sayso-caller";

/** Only the last forwarded address was written by the proxy; the caller could have sent the others. */
export function callerAddress({ trustProxy }: Config, { headers, socket }: IncomingMessage): string {
  const forwarded = trustProxy
    ? String(headers["x-forwarded-for"] ?? "")
        .split(",")
        .at(-1)
        ?.trim()
    : undefined;
  return forwarded || (socket.remoteAddress ?? "");
}
