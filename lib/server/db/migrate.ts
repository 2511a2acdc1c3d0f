import { randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { packagePath } from "@/lib/guard/package-path";
import { sha256 } from "../digest";
import type { Connection } from "./client";

// Prisma's own table, so that its tools still work. Its schema engine is a download, which start-up must not need.
const HISTORY_TABLE = `CREATE TABLE IF NOT EXISTS "_prisma_migrations" (
  id varchar(36) PRIMARY KEY, checksum varchar(64) NOT NULL, finished_at timestamptz, migration_name varchar(255) NOT NULL,
  logs text, rolled_back_at timestamptz, started_at timestamptz NOT NULL DEFAULT now(), applied_steps_count integer NOT NULL DEFAULT 0)`;

export function migrationNames(): string[] {
  const entries = readdirSync(packagePath("prisma", "migrations"), { withFileTypes: true });
  return entries
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => name)
    .sort();
}

export function requireKnown(migrations: string[]): void {
  const known = migrationNames();
  const unknown = migrations.find((name) => !known.includes(name));
  if (unknown)
    throw new Error(
      `This data was written by a newer release of Sayso (migration ${unknown}). Upgrade Sayso to open it.`,
    );
}

/** Applies those of `names` that are missing, within the caller's transaction. */
export async function applyMigrations(connection: Connection, names: string[]): Promise<void> {
  const { rows } = await connection.query<{ name: string }>('SELECT migration_name AS name FROM "_prisma_migrations"');
  const applied = rows.map(({ name }) => name);
  requireKnown(applied);
  for (const name of names.filter((each) => !applied.includes(each))) {
    const script = readFileSync(packagePath("prisma", "migrations", name, "migration.sql"), "utf8");
    await connection.exec(script);
    await connection.query(
      'INSERT INTO "_prisma_migrations" (id, checksum, migration_name, finished_at, applied_steps_count) VALUES ($1, $2, $3, now(), 1)',
      [randomUUID(), sha256(script), name],
    );
  }
}

/** Work that shares the migration's transaction, and comes first. */
export type BeforeMigrating = (connection: Connection) => Promise<void>;

/** Applies what is missing, all or nothing. Servers that start together take turns. */
export async function migrate(connection: Connection, before?: BeforeMigrating): Promise<void> {
  await connection.exec("BEGIN; SELECT pg_advisory_xact_lock(hashtext('sayso.migrate'))");
  try {
    await connection.exec(HISTORY_TABLE);
    await before?.(connection);
    await applyMigrations(connection, migrationNames());
    await connection.exec("COMMIT");
  } catch (error) {
    await connection.exec("ROLLBACK");
    throw error;
  }
}
