import { text } from "node:stream/consumers";
import { writeJson } from "@/lib/contract/exact-json";
import { LIMITS } from "@/lib/contract/limits";
import { say } from "../terminal";
import { answerHook } from "./claude-code";

export interface HookFlags {
  wait: number;
  service: string;
  persona?: string;
}

export const HOOK_DEFAULTS = { wait: 540, service: "claude-code" };

/** Kept back from the hook's life, to withdraw the Ask in. */
const WITHDRAW_MS = 1_000;

function block(cause: string): never {
  say(`Sayso blocked this call: ${cause}`);
  process.exit(2);
}

/** Answers the event on standard input, and ends the process. */
export function answer({ wait, service, persona }: HookFlags): void {
  const ending = new AbortController();
  const windUp = (graceMs: number): void => {
    ending.abort(new Error("The hook's time is up."));
    setTimeout(() => block("no answer came in time."), graceMs);
  };
  const graceMs = Math.min(WITHDRAW_MS, wait * 250);
  setTimeout(() => windUp(graceMs), (wait - process.uptime()) * 1000 - graceMs);
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => windUp(WITHDRAW_MS));
  process.on("uncaughtException", (error) => block(error.message));

  text(process.stdin)
    .then((input) =>
      answerHook(input, {
        service,
        persona,
        expiresIn: Math.min(wait, LIMITS.expiresInSeconds),
        signal: ending.signal,
      }),
    )
    .then((output) =>
      process.stdout.write(output ? `${writeJson(output)}\n` : "", (error) => process.exit(error ? 2 : 0)),
    )
    .catch((error: Error) => block(error.message));
}

/** Answers a command line like the one that the installer writes. Any other is left to the command's parser. */
export function answerAtOnce([agent, ...words]: string[]): boolean {
  const flags: HookFlags = { ...HOOK_DEFAULTS };
  for (let at = 0; at < words.length; at += 2) {
    const [flag, value] = [words[at], words[at + 1] ?? ""];
    if (flag === "--wait" && /^[1-9]\d{0,3}$/.test(value)) flags.wait = Number(value);
    else if (flag === "--service" && value) flags.service = value;
    else if (flag === "--persona" && value) flags.persona = value;
    else return false;
  }
  if (agent === "claude-code") answer(flags);
  return agent === "claude-code";
}
