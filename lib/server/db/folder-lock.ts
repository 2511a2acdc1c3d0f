import { closeSync, mkdirSync, openSync } from "node:fs";
import { join } from "node:path";
import { tryLock } from "fs-native-extensions";

export class FolderLockedError extends Error {
  constructor(folder: string) {
    super(
      `The data folder ${folder} is in use by another Sayso process. Stop that one, or set SAYSO_DATA to another folder.`,
    );
  }
}

/**
 * Two processes on one embedded database lose rows without an error. The kernel holds this lock, so a crash frees it.
 * Returns the function that releases it.
 */
export function lockFolder(folder: string): () => void {
  let descriptor: number;
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    descriptor = openSync(join(folder, "lock"), "a+", 0o600);
  } catch (error) {
    throw new Error(
      `Cannot write to the data folder ${folder} (${(error as NodeJS.ErrnoException).code}). Set SAYSO_DATA to a folder that you own.`,
    );
  }
  if (tryLock(descriptor)) return () => closeSync(descriptor);
  closeSync(descriptor);
  throw new FolderLockedError(folder);
}
