import { cpSync, existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openEmbedded } from "@/lib/server/db/embedded";

const TEMPLATE = "node_modules/.cache/sayso-empty-database";

/** A new data folder. Its empty database is copied from a template, since making one takes seconds. */
export async function newDataFolder() {
  if (!existsSync(TEMPLATE)) {
    mkdirSync("node_modules/.cache", { recursive: true });
    const draft = mkdtempSync(`${TEMPLATE}-`);
    await (await openEmbedded(draft)).close();
    if (existsSync(TEMPLATE)) rmSync(draft, { recursive: true });
    else renameSync(draft, TEMPLATE);
  }
  const folder = mkdtempSync(join(tmpdir(), "sayso-test-"));
  cpSync(TEMPLATE, folder, { recursive: true });
  return folder;
}
