import { resolve } from "node:path";
import type { Command } from "commander";
import { OWNER } from "@/lib/server/actor";
import { writeBackup } from "@/lib/server/backup/write-backup";
import { asOwner, postJson, requireData } from "../as-owner";
import { say } from "../terminal";

async function backUp(file: string): Promise<void> {
  requireData();
  const path = resolve(file);
  const { rows } = await asOwner((store) => writeBackup(store, OWNER, path), postJson("/api/v1/backups", { path }));
  say(`Wrote ${rows} rows to ${path}. It holds arguments and secrets in full, so keep it private.`);
}

export function register(program: Command): void {
  program
    .command("backup <file>")
    .description("write all data to one file, also beside a running server")
    .action(backUp);
}
