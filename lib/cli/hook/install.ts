import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { z } from "zod";
import { validate } from "@/lib/contract/errors";
import { readJson } from "@/lib/contract/exact-json";
import { packagePath } from "@/lib/guard/package-path";

/** Claude Code's own time-out must come well after ours. */
const MARGIN_SECONDS = 60;
const OURS = /sayso(\.js)?['"]? hook claude-code/;

const group = z.looseObject({ hooks: z.array(z.looseObject({ command: z.string().optional() })) });
const settingsFile = z.looseObject({ hooks: z.record(z.string(), z.array(group)).optional() });
type Settings = z.output<typeof settingsFile>;

export const SETTINGS_PATHS = {
  project: (): string => resolve(".claude", "settings.json"),
  user: (): string => join(process.env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude"), "settings.json"),
};

function readSettings(path: string): Settings {
  const text = existsSync(path) ? readFileSync(path, "utf8").trim() : "";
  try {
    const settings = readJson(text || "{}");
    validate(settingsFile, settings, "the file");
    // As it was read, so that its keys keep their order.
    return settings as Settings;
  } catch (error) {
    throw new Error(`${path} was left as it is. ${(error as Error).message}`);
  }
}

export function hookIsInstalled(path: string): boolean {
  return (readSettings(path).hooks?.PreToolUse ?? []).some(({ hooks }) =>
    hooks.some(({ command = "" }) => OURS.test(command)),
  );
}

const shellWord = (word: string): string => (/^[\w./:-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** Adds Sayso's hooks to a settings file, in place of earlier ones of its own, and keeps everything else. */
export function installHook(
  path: string,
  { wait, service, persona }: { wait: number; service: string; persona?: string },
): void {
  const settings = readSettings(path);
  const words = [
    process.execPath,
    packagePath("dist", "sayso.js"),
    "hook",
    "claude-code",
    "--wait",
    String(wait),
    "--service",
    service,
  ];
  const command = [...words, ...(persona ? ["--persona", persona] : [])].map(shellWord).join(" ");
  const ours = {
    // The shell blocks too, should Node or Sayso have been moved away.
    PreToolUse: {
      type: "command",
      command: `${command} || exit 2`,
      timeout: Math.ceil(wait) + MARGIN_SECONDS,
      onFailure: "block",
    },
    PostToolUse: { type: "command", command },
    PostToolUseFailure: { type: "command", command },
  };
  const hooks = { ...settings.hooks };
  for (const [event, hook] of Object.entries(ours)) {
    const others = (hooks[event] ?? []).map((each) => ({
      ...each,
      hooks: each.hooks.filter((other) => !OURS.test(other.command ?? "")),
    }));
    hooks[event] = [...others.filter((each) => each.hooks.length > 0), { matcher: "*", hooks: [hook] }];
  }
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `${JSON.stringify({ ...settings, hooks }, null, 2)}\n`);
}
