import { createWriteStream, existsSync, renameSync, rmSync } from "node:fs";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { SaysoError } from "@/lib/contract/errors";
import type { BackupReport } from "@/lib/contract/operations";
import { type Actor, OWNER } from "../actor";
import type { Store } from "../app";
import type { Tx } from "../db/client";
import { migrationNames } from "../db/migrate";
import { recordEvent } from "../events/record-event";
import { BACKUP_VERSION, type BackupMark, quoted, TABLES_IN_ORDER } from "./format";

const DAY_MS = 24 * 3600 * 1000;

async function* linesOf(tx: Tx, report: BackupReport): AsyncGenerator<string> {
  const mark = (value: BackupMark): string => `${JSON.stringify(value)}\n`;
  yield `${JSON.stringify({ format: "sayso-backup", version: BACKUP_VERSION, migrations: migrationNames() })}\n`;
  for (const { name } of await tx.$queryRawUnsafe<{ name: string }[]>(TABLES_IN_ORDER)) {
    yield mark(["table", name]);
    await tx.$executeRawUnsafe(
      `DECLARE backup NO SCROLL CURSOR FOR SELECT to_jsonb(t)::text AS row FROM ${quoted(name)} t`,
    );
    for (;;) {
      const page = await tx.$queryRaw<{ row: string }[]>`FETCH 100 FROM backup`;
      if (page.length === 0) break;
      report.rows += page.length;
      for (const { row } of page) yield `${row}\n`;
    }
    await tx.$executeRaw`CLOSE backup`;
  }
  yield mark(["end", report.rows]);
}

/** Writes one consistent copy of everything. It holds the session secret, so no admin's key or session can ask for it. */
export async function writeBackup(store: Store, actor: Actor, path: string): Promise<BackupReport> {
  if (actor.id !== OWNER.id) throw new SaysoError("forbidden", "Run `sayso backup` on the server's machine.");
  if (existsSync(path)) throw new SaysoError("conflict", `${path} exists. Name a new file.`);
  const [draft, report] = [`${path}.partial`, { rows: 0 }];
  try {
    await store.db.$transaction(
      async (tx) => {
        await tx.$executeRaw`SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY`;
        await pipeline(linesOf(tx, report), createGzip(), createWriteStream(draft, { mode: 0o600, flush: true }));
      },
      { timeout: DAY_MS },
    );
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    const { syscall, code } = error as NodeJS.ErrnoException;
    throw syscall ? new SaysoError("invalid", `Cannot write ${path} (${code}).`) : error;
  }
  await recordEvent(store.db, actor, { type: "backup.written", data: report });
  return report;
}
