import fs from "node:fs";
import { expect, test, vi } from "vitest";
import { newDataFolder } from "@/test/support/data-folder";
import { openEmbedded } from "./embedded";

test("every commit is synced to disk", async () => {
  const folder = await newDataFolder();
  const pglite = await openEmbedded(folder);
  await pglite.exec("CREATE TABLE t (n int)");
  const fsync = vi.spyOn(fs, "fsyncSync");
  for (let n = 0; n < 5; n++) await pglite.transaction((tx) => tx.query("INSERT INTO t VALUES ($1)", [n]));
  expect(fsync.mock.calls.length).toBeGreaterThanOrEqual(5);
  await pglite.close();
  fs.rmSync(folder, { recursive: true });
});
