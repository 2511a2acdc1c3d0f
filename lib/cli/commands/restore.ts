import type { Command } from "commander";
import { restoreBackup } from "@/lib/server/backup/restore-backup";
import { readConfig } from "@/lib/server/config";
import { say } from "../terminal";

async function restore(file: string): Promise<void> {
  const config = readConfig(process.env);
  const { rows } = await restoreBackup(config, file);
  say(`Restored ${rows} rows into ${config.databaseUrl ? "PostgreSQL" : config.dataFolder}.`);
}

export function register(program: Command): void {
  program
    .command("restore <file>")
    .description("load a backup into an empty data folder, or an empty PostgreSQL")
    .action(restore);
}
