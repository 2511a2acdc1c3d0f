import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** How a command reaches the server that holds the data folder's lock. */
export interface OwnerAccess {
  url: string;
  token: string;
}

const pathIn = (folder: string): string => join(folder, "server.json");

export function removeOwnerFile(folder: string): void {
  rmSync(pathIn(folder), { force: true });
}

export function writeOwnerFile(folder: string, access: OwnerAccess): void {
  // The mode applies only to a new file.
  removeOwnerFile(folder);
  writeFileSync(pathIn(folder), JSON.stringify(access), { mode: 0o600 });
}

export function readOwnerFile(folder: string): OwnerAccess | null {
  try {
    return JSON.parse(readFileSync(pathIn(folder), "utf8")) as OwnerAccess;
  } catch {
    return null;
  }
}
