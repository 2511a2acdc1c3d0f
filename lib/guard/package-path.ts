import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

function isOurs(manifest: string): boolean {
  return existsSync(manifest) && JSON.parse(readFileSync(manifest, "utf8")).name === "sayso";
}

/** A file that ships with Sayso. Bundling moves this module, so it looks upward for the package's root. */
export function packagePath(...segments: string[]): string {
  const start = dirname(fileURLToPath(import.meta.url));
  for (let folder = start; ; folder = dirname(folder)) {
    if (isOurs(join(folder, "package.json"))) return join(folder, ...segments);
    if (folder === dirname(folder)) throw new Error(`Sayso's package.json is not in ${start} or any folder above it.`);
  }
}
