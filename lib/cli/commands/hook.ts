import type { Command } from "commander";
import { answer, HOOK_DEFAULTS, type HookFlags } from "../hook/answer";
import { parseSeconds } from "../seconds-option";
import { say } from "../terminal";

interface Flags extends HookFlags {
  install?: boolean;
  user?: boolean;
  settings?: string;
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
    .option(
      "--wait <seconds>",
      "how long the hook may live; then it withdraws the Ask and denies",
      parseSeconds,
      HOOK_DEFAULTS.wait,
    )
    .option("--service <name>", "the service that the calls belong to", HOOK_DEFAULTS.service)
    .option("--persona <name>", "whose memory applies")
    .option("--install", "add the hook to this project's .claude/settings.local.json")
    .option("--user", "with --install: to your own settings, for every project")
    .option("--settings <file>", "with --install: to this settings file")
    .action((flags: Flags) => (flags.install || flags.user || flags.settings ? install(flags) : answer(flags)));
}
