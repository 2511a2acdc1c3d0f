import { setFlagsFromString } from "node:v8";
import type { Command } from "commander";
import { type ServerFlags, serverOptions, withServerOptions } from "../server-options";
import { closeOnSignal } from "../shutdown";
import { say } from "../terminal";

async function serve(flags: ServerFlags): Promise<void> {
  // With memory to spare, V8 would let the heap grow fourfold between collections.
  setFlagsFromString("--heap-growing-percent=30");
  const [{ readConfig }, { startServer }, { setupLink }] = await Promise.all([
    import("@/lib/server/config"),
    import("@/lib/server/start-server"),
    import("@/lib/server/people/first-admin"),
  ]);
  const config = readConfig(process.env);
  const { app, address, close } = await startServer(config, serverOptions(flags));
  closeOnSignal(close);
  const link = await setupLink(app);
  say(
    `Data: ${config.databaseUrl ? "PostgreSQL" : config.dataFolder}. Guard: ${app.guard.profile().model ?? "not ready"}.`,
  );
  console.log(`Sayso is running at ${address}`);
  if (link) console.log(`Create the first admin with this one-time link: ${link}`);
}

export function register(program: Command): void {
  withServerOptions(program.command("serve").description("run the console, the API and the guard worker")).action(
    serve,
  );
}
