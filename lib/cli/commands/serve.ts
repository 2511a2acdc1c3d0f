import { type Command, Option } from "commander";
import { type ListenOptions, withListenOptions } from "../listen-options";
import { closeOnSignal } from "../shutdown";
import { say } from "../terminal";

async function serve({ port, host, ...flags }: ListenOptions & { console: boolean; dev?: boolean }): Promise<void> {
  const [{ readConfig }, { startServer }, { setupLink }] = await Promise.all([
    import("@/lib/server/config"),
    import("@/lib/server/start-server"),
    import("@/lib/server/people/first-admin"),
  ]);
  const config = readConfig(process.env);
  const { app, address, close } = await startServer(config, {
    port,
    host,
    console: flags.dev ? "dev" : flags.console ? "built" : "off",
  });
  closeOnSignal(close);
  const link = await setupLink(app);
  say(
    `Data: ${config.databaseUrl ? "PostgreSQL" : config.dataFolder}. Guard: ${app.guard.profile().model ?? "not ready"}.`,
  );
  console.log(`Sayso is running at ${address}`);
  if (link) console.log(`Create the first admin with this one-time link: ${link}`);
}

export function register(program: Command): void {
  withListenOptions(program.command("serve").description("run the console, the API and the guard worker"), 3000)
    .option("--no-console", "answer the API only")
    .addOption(new Option("--dev", "compile the console's pages as they change").hideHelp())
    .action(serve);
}
