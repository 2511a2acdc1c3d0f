import pino from "pino";
import { maskText } from "@/lib/domain/secrets";

/** A database error quotes its query's values, so only its kind, last line and frames are logged. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { message: maskText(String(error)) };
  const message = maskText(error.message.trim().split("\n").at(-1) ?? "").slice(0, 500);
  const frames = error.stack
    ?.split("\n")
    .filter((line) => /^\s+at /.test(line))
    .map((line) => line.trim());
  return { type: error.name, code: (error as NodeJS.ErrnoException).code, message, frames };
}

/** JSON lines on standard error. Pass an error as `err`, and never an action's arguments. */
export const log = pino(
  {
    level: process.env.SAYSO_LOG_LEVEL || "info",
    base: null,
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
    serializers: { err: describeError },
  },
  process.stderr,
);
