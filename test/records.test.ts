import { createHash } from "node:crypto";
import { appendFileSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { TABLES_IN_ORDER } from "@/lib/server/backup/format";
import { readConfig } from "@/lib/server/config";
import { openStore } from "@/lib/server/db/open-store";
import { startServer } from "@/lib/server/start-server";
import { caller } from "./support/caller";
import { runSayso, spawnSayso } from "./support/command";
import { newDataFolder } from "./support/data-folder";
import { hasPostgres, startPostgres } from "./support/postgres";
import { DATABASES, startSayso } from "./support/server";

const scratch = mkdtempSync(join(tmpdir(), "sayso-records-"));
afterAll(() => rmSync(scratch, { recursive: true }));

async function everyRow(db) {
  const tables = {};
  for (const { name } of await db.$queryRawUnsafe(TABLES_IN_ORDER)) {
    tables[name] = (await db.$queryRawUnsafe(`SELECT to_jsonb(t)::text AS row FROM "${name}" t`))
      .map(({ row }) => row)
      .sort();
  }
  return tables;
}

describe.each(DATABASES)("records, on %s", (database) => {
  let sayso;
  let env;
  let ask;
  beforeAll(async () => {
    sayso = await startSayso({ database });
    env = sayso.postgres ? { DATABASE_URL: sayso.postgres.url } : { SAYSO_DATA: sayso.folder };
    await sayso.admin.patch("/services/billing", { tau: 0.7 });
    await Promise.all(Array.from({ length: 20 }, () => sayso.agent.submit()));
    await sayso.reviewer.decide(await sayso.agent.submit({ task: "[ask]", persona: "p" }), "approve", {
      remember: true,
      note: "line\u2028break",
    });
    ask = await sayso.agent.ok(
      "/actions",
      '{"service":"billing","task":"[ask]","action":{"tool":"t","args":{"n":9007199254740993,"s":"\\u0000"}}}',
    );
  });
  afterAll(() => sayso.close());

  test.each(["export", "verify"])("audit %s ends quietly when its reader goes away", async (command) => {
    const { child, ended } = spawnSayso(["audit", command], env);
    child.stdout.destroy();
    expect(await ended).toMatchObject({ code: 0, stderr: "" });
  });

  test("the exported log holds every route, decision and setting, and checks by the documented recipe", async () => {
    const events = (await runSayso(["audit", "export"], { env })).stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const count = (type) => events.filter((event) => event.type === type).length;
    expect([count("action.routed"), count("action.approved"), count("service.changed")]).toEqual([22, 1, 1]);
    let previous = "0".repeat(64);
    for (const { position, id, at, type, actorId, actor, service, actionId, data, hash } of events) {
      previous = createHash("sha256")
        .update(JSON.stringify([previous, position, id, at, type, actorId, actor, service, actionId, data]))
        .digest("hex");
      expect(hash).toBe(previous);
    }
    expect(await runSayso(["audit", "verify", "--hash", previous], { env })).toMatchObject({
      code: 0,
      stdout: expect.stringContaining(previous),
    });
    expect((await runSayso(["audit", "verify", "--hash", "f".repeat(64)], { env })).code).toBe(1);
  });

  test.runIf(hasPostgres)(
    "a backup of a running server restores whole into the other kind of database",
    async () => {
      const file = join(scratch, `${database}.gz`);
      await sayso.admin.get("/audit/verification");
      const before = await everyRow(sayso.db);
      expect((await sayso.admin.post("/backups", { path: file })).status).toBe(403);
      expect((await runSayso(["backup", file], { env })).code).toBe(0);
      expect(statSync(file).mode & 0o077).toBe(0);

      const postgres = database === "embedded" ? await startPostgres() : undefined;
      const target = postgres ? { DATABASE_URL: postgres.url } : { SAYSO_DATA: await newDataFolder() };
      writeFileSync(`${file}.cut`, readFileSync(file).subarray(0, -200));
      expect((await runSayso(["restore", `${file}.cut`], { env: target })).stderr).toContain("cut short");
      expect(await runSayso(["restore", file], { env: target })).toMatchObject({ code: 0 });
      expect((await runSayso(["restore", file], { env: target })).stderr).toContain("not empty");

      const moved = await startServer(readConfig({ ...target, SAYSO_GUARD_URL: sayso.guard.url }), {
        port: 0,
        host: "127.0.0.1",
        console: "off",
      });
      expect(await everyRow(moved.app.db)).toEqual(before);
      const [agent, admin] = [caller(moved.address, sayso.agent.key), caller(moved.address, sayso.admin.key)];
      await admin.decide(ask, "approve");
      expect((await agent.post(`/actions/${ask.id}/redeem`, { attempt: "a" })).text).toContain("9007199254740993");
      expect((await agent.submit({ task: "[ask]", persona: "p" })).route).toBe("execute");
      expect((await admin.get("/audit/verification")).body.intact).toBe(true);
      await moved.close();
      if (postgres) await postgres.close();
      else rmSync(target.SAYSO_DATA, { recursive: true });
    },
    180_000,
  );

  test("the database refuses to change the log, and a change made by force is found", async () => {
    const sql = (statement) => sayso.db.$executeRawUnsafe(statement);
    const problem = async () => (await sayso.admin.get("/audit/verification")).body.problem;
    expect(await problem()).toBeNull();
    for (const statement of [`UPDATE "Event" SET actor = 'x'`, 'DELETE FROM "Event"', 'TRUNCATE "Event"'])
      await expect(sql(statement)).rejects.toThrow("append-only");
    await sql('ALTER TABLE "Event" DISABLE TRIGGER USER');
    await sql('DELETE FROM "Event" WHERE position = (SELECT max(position) FROM "Event")');
    expect(await problem()).toContain("should end at");
    await sql('DELETE FROM "Event" WHERE position = 9');
    expect(await problem()).toBe("Event 9 is missing.");
    await sql(`UPDATE "Event" SET actor = 'x' WHERE position = 3`);
    expect(await problem()).toMatch(/^Event 3 .* was changed/);
  });

  test("Prometheus reads the routes and the waiting Asks", async () => {
    const text = await (
      await fetch(`${sayso.url}/api/metrics`, { headers: { authorization: `Bearer ${sayso.manager.key}` } })
    ).text();
    expect(text).toMatch(/^sayso_actions_total\{route="execute",cause="guard_clears"\} \d\d$/m);
    expect(text).toMatch(/^sayso_pending_asks 1$/m);
  });
});

test("a data folder from a newer release is refused, untouched", async () => {
  const config = readConfig({ SAYSO_DATA: await newDataFolder() });
  await (await openStore(config)).close();
  appendFileSync(join(config.dataFolder, "migrations.txt"), "29990101000000_future\n");
  const files = () =>
    readdirSync(config.dataFolder, { recursive: true }).map((name) => [
      name,
      statSync(join(config.dataFolder, name)).mtimeMs,
    ]);
  const before = files();
  await expect(openStore(config)).rejects.toThrow("newer release");
  expect(files()).toEqual(before);
  rmSync(config.dataFolder, { recursive: true });
});
