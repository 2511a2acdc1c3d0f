import { type Command, Option } from "commander";
import type { ServerOptions } from "@/lib/server/start-server";
import { type ListenOptions, withListenOptions } from "./listen-options";

export interface ServerFlags extends ListenOptions {
  console: boolean;
  dev?: boolean;
}

/** The options of a command that runs the server. */
export function withServerOptions(command: Command): Command {
  return withListenOptions(command, 3000)
    .option("--no-console", "answer the API only")
    .addOption(new Option("--dev", "compile the console's pages as they change").hideHelp());
}

export function serverOptions({ port, host, ...flags }: ServerFlags): ServerOptions {
  return { port, host, console: flags.dev ? "dev" : flags.console ? "built" : "off" };
}
