import { closeSync, openSync, readSync, statSync } from "node:fs";
import { taskOf, textOf } from "@/lib/client/adapters/model-call";
import { clip } from "@/lib/domain/history-window";

/** Of a longer transcript, only this much of each end is read. */
const END_BYTES = 8 * 1024 * 1024;
const TASK_CHARACTERS = 8_000;
const [LINE_FEED, USER, TOOL_RESULT] = [10, Buffer.from('"user"'), Buffer.from('"tool_result"')];
/** What Claude Code itself writes in the user's turn. */
const NOT_THE_USER = /^(<(local-command|system-reminder|task-notification|bash-)|\[Request interrupted)/;

function readEnds(path: string): Buffer[] {
  const stats = statSync(path);
  // Opening a pipe would wait for ever.
  if (!stats.isFile()) return [];
  const file = openSync(path, "r");
  const read = (position: number, length: number): Buffer => {
    const buffer = Buffer.allocUnsafe(length);
    return buffer.subarray(0, readSync(file, buffer, 0, length, position));
  };
  try {
    return stats.size <= 2 * END_BYTES
      ? [read(0, stats.size)]
      : [read(0, END_BYTES), read(stats.size - END_BYTES, END_BYTES)];
  } finally {
    closeSync(file);
  }
}

/** Most of a transcript is tool results, which are passed over undecoded. Inside a string these quotes would be escaped. */
function userLines(bytes: Buffer): string[] {
  const lines: string[] = [];
  for (let start = 0, end = 0; start < bytes.length; start = end + 1) {
    end = bytes.indexOf(LINE_FEED, start);
    if (end < 0) end = bytes.length;
    const line = bytes.subarray(start, end);
    if (!line.includes(TOOL_RESULT) && line.includes(USER)) lines.push(line.toString());
  }
  return lines;
}

function userWords(line: string): string {
  try {
    const { type, isMeta, isSidechain, isCompactSummary, message } = JSON.parse(line.trim());
    if (type !== "user" || isMeta || isSidechain || isCompactSummary) return "";
    const parts: unknown[] = Array.isArray(message.content) ? message.content : [{ text: message.content }];
    return textOf(parts.filter((part) => !NOT_THE_USER.test(textOf([part]).trimStart())));
  } catch {
    return "";
  }
}

/** What the user asked for. A transcript that cannot be read only means that there is no task. */
export function taskFromTranscript(path: unknown): string {
  try {
    return typeof path === "string"
      ? clip(taskOf(readEnds(path).flatMap(userLines).map(userWords)), TASK_CHARACTERS)
      : "";
  } catch {
    return "";
  }
}
