import { z } from "zod";

/**
 * A backup is gzipped JSON Lines: this header, then for each table a line that names it and a line for each row,
 * then a last line with the number of rows. Rows are PostgreSQL's own JSON, and pass through as text.
 */
export const backupHeader = z.object({
  format: z.literal("sayso-backup"),
  version: z.int(),
  migrations: z.array(z.string()),
});
export const BACKUP_VERSION = 1;

/** Marks are arrays and rows are objects, so the first character tells them apart. */
export const backupMark = z.union([z.tuple([z.literal("table"), z.string()]), z.tuple([z.literal("end"), z.int()])]);
export type BackupMark = z.output<typeof backupMark>;

export function quoted(identifier: string): string {
  return `"${identifier.replaceAll('"', '""')}"`;
}

/** Sayso's tables, each after those that it refers to. */
export const TABLES_IN_ORDER = `
  WITH RECURSIVE ours AS (
    SELECT oid, relname::text AS name FROM pg_class
    WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace AND relname ~ '^[A-Z]'
  ), depth AS (
    SELECT oid, 0 AS level FROM ours
    UNION ALL
    SELECT conrelid, level + 1 FROM depth JOIN pg_constraint ON contype = 'f' AND confrelid = depth.oid AND conrelid <> confrelid
  )
  SELECT name FROM ours JOIN depth USING (oid) GROUP BY name ORDER BY max(level), name`;
