import { readdirSync, readFileSync, rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { readJson } from "@/lib/contract/exact-json";
import { restoreBackup } from "@/lib/server/backup/restore-backup";
import { readConfig } from "@/lib/server/config";
import { signInWithPassword } from "@/lib/server/people/sign-in";
import { startServer } from "@/lib/server/start-server";
import { caller } from "./support/caller";
import { newDataFolder } from "./support/data-folder";
import { startPostgres } from "./support/postgres";
import { startScriptedGuard } from "./support/scripted-guard";
import { DATABASES } from "./support/server";

const RELEASES = readdirSync("test/fixtures").filter((name) => /^\d/.test(name));

describe.each(RELEASES)("the data of release %s", (release) => {
  const facts = JSON.parse(readFileSync(`test/fixtures/${release}/facts.json`, "utf8"));

  test.each(DATABASES)("opens whole, on %s", async (database) => {
    const [guard, folder] = [await startScriptedGuard(), await newDataFolder()];
    const postgres = database === "postgres" ? await startPostgres() : undefined;
    const config = readConfig({
      SAYSO_DATA: folder,
      DATABASE_URL: postgres?.url,
      SAYSO_GUARD_URL: guard.url,
      SAYSO_PUBLIC_URL: "https://sayso.example",
    });
    await restoreBackup(config, `test/fixtures/${release}/sayso.backup`);
    const { app, address, close } = await startServer(config, { port: 0, host: "127.0.0.1", console: "off" });
    try {
      const admin = caller(address, facts.adminKey);
      for (const [path, text] of Object.entries(facts.replies))
        expect(readJson((await admin.get(path)).text), path).toMatchObject(readJson(text));
      expect((await admin.get(`/actions/${facts.waiting}`)).body.status).toMatch(/^(pending|expired)$/);
      expect((await admin.get(`/audit/verification?hash=${facts.head}`)).body.intact).toBe(true);
      const credentials = { email: "reviewer@example.com", password: facts.password };
      expect(await signInWithPassword(app, credentials, "127.0.0.1")).toHaveProperty("sub");
      // Another major version could not open that release's data folder.
      if (!postgres) expect(readFileSync(`${folder}/db/PG_VERSION`, "utf8").trim()).toBe(String(facts.postgres));
    } finally {
      await close();
      guard.close();
      await postgres?.close();
      rmSync(folder, { recursive: true });
    }
  });
});
