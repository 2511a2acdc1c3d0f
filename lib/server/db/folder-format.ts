import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { migrationNames, requireKnown } from "./migrate";

// Merely opening the embedded database writes to it, so its migrations are also listed in a file beside it.
const pathIn = (folder: string): string => join(folder, "migrations.txt");

/** Refuses a newer release's folder before anything in it is touched. */
export function requireReadableFolder(folder: string): void {
  if (existsSync(pathIn(folder))) requireKnown(readFileSync(pathIn(folder), "utf8").split(/\s+/).filter(Boolean));
}

export function markFolder(folder: string): void {
  writeFileSync(`${pathIn(folder)}.new`, `${migrationNames().join("\n")}\n`);
  renameSync(`${pathIn(folder)}.new`, pathIn(folder));
}
