import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import type { BackupReport } from "@/lib/contract/operations";
import type { Config } from "../config";
import type { Connection } from "../db/client";
import { applyMigrations, migrationNames, requireKnown } from "../db/migrate";
import { openStore } from "../db/open-store";
import { BACKUP_VERSION, backupHeader, backupMark, quoted, TABLES_IN_ORDER } from "./format";

const BATCH_CHARACTERS = 2_000_000;

/** Not node:readline, which also breaks a line at U+2028. */
async function* linesOf(path: string): AsyncGenerator<string> {
  let rest = "";
  try {
    // An error in either stream ends the loop, so the callback has nothing left to do.
    for await (const chunk of pipeline(createReadStream(path), createGunzip(), () => {}).setEncoding("utf8")) {
      const lines = (chunk as string).split("\n");
      lines[0] = rest + lines[0];
      rest = lines.pop() ?? "";
      yield* lines;
    }
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    throw new Error(
      syscall ? `Cannot read ${path} (${code}).` : `${path} is not a Sayso backup, or is damaged or cut short.`,
    );
  }
}

function readHeader(path: string, line = ""): string[] {
  const header = line.startsWith("{") ? backupHeader.safeParse(JSON.parse(line)).data : undefined;
  if (!header) throw new Error(`${path} is not a Sayso backup.`);
  if (header.version > BACKUP_VERSION)
    throw new Error(`${path} was written by a newer release of Sayso. Upgrade Sayso to restore it.`);
  requireKnown(header.migrations);
  return header.migrations;
}

async function tableNames(connection: Connection): Promise<string[]> {
  return (await connection.query<{ name: string }>(TABLES_IN_ORDER)).rows.map(({ name }) => name);
}

/** A database on which Sayso has only ever started counts as empty. */
async function requireEmpty(connection: Connection, migrations: string[]): Promise<void> {
  if (!(await tableNames(connection)).includes("Event")) return;
  const { rows } = await connection.query<{ used: boolean }>(
    'SELECT EXISTS (SELECT FROM "Event") OR (SELECT count(*) FROM "_prisma_migrations") > $1 AS used',
    [migrations.length],
  );
  if (rows[0]?.used)
    throw new Error(
      "This database is not empty. Restore into a new data folder (SAYSO_DATA) or a new database (DATABASE_URL).",
    );
}

async function loadRows(connection: Connection, tables: string[], lines: AsyncIterable<string>): Promise<number> {
  let [table, batch, size, rows] = ["", [] as string[], 0, 0];
  const flush = async (): Promise<void> => {
    if (batch.length === 0) return;
    await connection.query(
      `INSERT INTO ${quoted(table)} SELECT * FROM jsonb_populate_recordset(null::${quoted(table)}, $1::text::jsonb)`,
      [`[${batch}]`],
    );
    [rows, batch, size] = [rows + batch.length, [], 0];
  };
  let expected: number | undefined;
  for await (const line of lines) {
    if (line.startsWith("{")) {
      batch.push(line);
      size += line.length;
      if (size > BATCH_CHARACTERS) await flush();
      continue;
    }
    await flush();
    const mark = backupMark.parse(JSON.parse(line));
    if (mark[0] === "end") expected = mark[1];
    else if (tables.includes(mark[1])) table = mark[1];
    else throw new Error(`The backup holds an unknown table, ${mark[1]}.`);
  }
  if (expected !== rows) throw new Error("The backup is cut short.");
  return rows;
}

async function advanceSequences(connection: Connection): Promise<void> {
  const { rows } = await connection.query<{ table: string; column: string }>(
    `SELECT table_name AS "table", column_name AS "column" FROM information_schema.columns
     WHERE table_schema = current_schema() AND table_name ~ '^[A-Z]' AND column_default LIKE 'nextval(%'`,
  );
  for (const { table, column } of rows) {
    await connection.query(
      `SELECT setval(pg_get_serial_sequence($1, $2), max(${quoted(column)})) FROM ${quoted(table)}`,
      [quoted(table), column],
    );
  }
}

/** Loads a backup at the schema that it was written under, then migrates it. It is all or nothing. */
export async function restoreBackup(config: Config, path: string): Promise<BackupReport> {
  const lines = linesOf(path);
  const migrations = readHeader(path, (await lines.next()).value);
  let rows = 0;
  const store = await openStore(config, async (connection) => {
    await requireEmpty(connection, migrations);
    await applyMigrations(
      connection,
      migrationNames().filter((name) => migrations.includes(name)),
    );
    const tables = await tableNames(connection);
    const onEach = (change: string): Promise<unknown> =>
      connection.exec(tables.map((table) => `ALTER TABLE ${quoted(table)} ${change};`).join(""));
    // Whatever a trigger would derive is in the backup already.
    await onEach("DISABLE TRIGGER USER");
    await connection.exec(`TRUNCATE ${tables.map(quoted)}`);
    rows = await loadRows(connection, tables, lines);
    await advanceSequences(connection);
    await onEach("ENABLE TRIGGER USER");
  });
  await store.close();
  return { rows };
}
