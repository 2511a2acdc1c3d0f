import { text } from "node:stream/consumers";
import type { Command } from "commander";
import { writeJson } from "@/lib/contract/exact-json";
import { answerHook } from "../hook/claude-code";
import { parseSeconds } from "../seconds-option";
import { say } from "../terminal";

interface Flags {
  wait: number;
  service: string;
  persona?: string;
  install?: boolean;
  user?: boolean;
  settings?: string;
}

/** Kept back from the hook's life, to withdraw the Ask in. */
const WITHDRAW_MS = 1_000;

function block(cause: string): never {
  say(`Sayso blocked this call: ${cause}`);
  process.exit(2);
}

async function answer({ wait, service, persona }: Flags): Promise<void> {
  const ending = new AbortController();
  const windUp = (graceMs: number): void => {
    ending.abort(new Error("The hook's time is up."));
    setTimeout(() => block("no answer came in time."), graceMs);
  };
  const graceMs = Math.min(WITHDRAW_MS, wait * 250);
  setTimeout(() => windUp(graceMs), wait * 1000 - graceMs - performance.now());
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => windUp(WITHDRAW_MS));
  process.on("uncaughtException", (error) => block(error.message));

  const output = await answerHook(await text(process.stdin), { service, persona, signal: ending.signal });
  process.stdout.write(output ? `${writeJson(output)}\n` : "", (error) => process.exit(error ? 2 : 0));
}

async function install(flags: Flags): Promise<void> {
  const { installHook, SETTINGS_PATHS } = await import("../hook/install");
  const path = flags.settings ?? SETTINGS_PATHS[flags.user ? "user" : "local"]();
  installHook(path, flags);
  say(
    `Added Sayso's hooks to ${path}. Start Claude Code with SAYSO_KEY set, and SAYSO_URL if Sayso is not at its default address.`,
  );
}

export function register(program: Command): void {
  program
    .command("hook")
    .description("guard a coding agent through its hooks")
    .command("claude-code")
    .description("answer one Claude Code hook event from standard input")
    .option("--wait <seconds>", "how long the hook may live; then it withdraws the Ask and denies", parseSeconds, 540)
    .option("--service <name>", "the service that the calls belong to", "claude-code")
    .option("--persona <name>", "whose memory applies")
    .option("--install", "add the hook to this project's .claude/settings.local.json")
    .option("--user", "with --install: to your own settings, for every project")
    .option("--settings <file>", "with --install: to this settings file")
    .action((flags: Flags) => (flags.install || flags.user || flags.settings ? install(flags) : answer(flags)));
}
