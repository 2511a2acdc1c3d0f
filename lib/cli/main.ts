import { readFileSync } from "node:fs";
import { Command } from "commander";
import { showInvisible } from "@/lib/domain/invisible";
import { packagePath } from "@/lib/guard/package-path";

type Loader = () => Promise<{ register(program: Command): void }>;

/** Only the named command is loaded, so that each starts quickly. */
const COMMANDS: Record<string, Loader> = {
  serve: () => import("./commands/serve"),
  demo: () => import("./commands/demo"),
  key: () => import("./commands/key"),
  user: () => import("./commands/user"),
  worker: () => import("./commands/worker"),
  eval: () => import("./commands/eval"),
  train: () => import("./commands/train"),
  hook: () => import("./commands/hook"),
  mcp: () => import("./commands/mcp"),
  doctor: () => import("./commands/doctor"),
  audit: () => import("./commands/audit"),
  backup: () => import("./commands/backup"),
  restore: () => import("./commands/restore"),
  replay: () => import("./commands/replay"),
};

const name = process.argv[2] ?? "";
// Claude Code lets a call go on after any exit code but 0 and 2.
const failureCode = name === "hook" ? 2 : 1;
// A reader such as `head` may leave early. The hook and the proxy answer on this stream, so for them that is a failure.
if (name !== "hook" && name !== "mcp") {
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") throw error;
  });
}
const named = Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
const { version } = JSON.parse(readFileSync(packagePath("package.json"), "utf8")) as { version: string };
const program = new Command("sayso")
  .description("A self-hosted approval console for AI agents.")
  .version(version)
  .enablePositionalOptions()
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : failureCode));
try {
  for (const load of named ? [named] : Object.values(COMMANDS)) (await load()).register(program);
  await program.parseAsync();
} catch (error) {
  process.stderr.write(`sayso: ${showInvisible(error instanceof Error ? error.message : String(error))}\n`, () =>
    process.exit(failureCode),
  );
}
