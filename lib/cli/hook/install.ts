import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { z } from "zod";
import { validate } from "@/lib/contract/errors";
import { readJson } from "@/lib/contract/exact-json";
import { packagePath } from "@/lib/guard/package-path";

/** Claude Code's own time-out must come well after ours. */
const MARGIN_SECONDS = 60;
const OURS = /sayso(\.js)?['"]? hook claude-code/;

const group = z.looseObject({ hooks: z.array(z.looseObject({ command: z.string().optional() })) });
const settingsFile = z.looseObject({
  hooks: z.record(z.string(), z.array(group)).optional(),
  disableAllHooks: z.unknown().optional(),
});
type Settings = z.output<typeof settingsFile>;

export const SETTINGS_PATHS = {
  // The hook's command holds this machine's paths, so by default it stays out of the file that a team shares.
  local: (): string => resolve(".claude", "settings.local.json"),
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

const shellWord = (word: string): string => (/^[\w./:-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** The absolute paths among a command's words. */
function pathsIn(command: string): string[] {
  const words = command.match(/(?:'[^']*'|\\'|[^\s'])+/g) ?? [];
  return words.map((word) => word.replace(/\\(')|'/g, "$1")).filter((word) => isAbsolute(word));
}

/** The settings files that hold the hook. Throws if it is there, but cannot work. */
export function findHooks(): string[] {
  const files = [...new Set(Object.values(SETTINGS_PATHS).map((path) => path()))].map((path) => {
    const { hooks, disableAllHooks } = readSettings(path);
    const commands = (hooks?.PreToolUse ?? []).flatMap((each) => each.hooks.map(({ command = "" }) => command));
    return { path, disableAllHooks, command: commands.find((command) => OURS.test(command)) };
  });
  const installed = files.filter(({ command }) => command);
  // The nearest file that sets it wins.
  const deciding = files.find(({ disableAllHooks }) => disableAllHooks !== undefined);
  if (installed.length > 0 && deciding?.disableAllHooks === true)
    throw new Error(`${deciding.path} sets disableAllHooks, so no call reaches Sayso. Remove that setting.`);
  for (const { path, command = "" } of installed) {
    const gone = pathsIn(command).find((program) => !existsSync(program));
    if (gone) throw new Error(`The hook in ${path} runs ${gone}, which is gone. Install the hook again.`);
  }
  return installed.map(({ path }) => path);
}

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
