import { rmSync } from "node:fs";
import { OWNER } from "@/lib/server/actor";
import { readConfig } from "@/lib/server/config";
import { createKey } from "@/lib/server/keys/create-key";
import { startServer } from "@/lib/server/start-server";
import { callers } from "./caller";
import { newDataFolder } from "./data-folder";
import { hasPostgres, startPostgres } from "./postgres";
import { startScriptedGuard } from "./scripted-guard";

/** For `describe.each`. */
export const DATABASES = hasPostgres ? ["embedded", "postgres"] : ["embedded"];

/**
 * The API on loopback, in this process, with a scripted guard. On "postgres" it is two servers on one database,
 * and callers alternate between them. `realGuard` starts the real worker, from dist/.
 */
export async function startSayso({
  database = "embedded",
  realGuard = false,
  servers = database === "postgres" ? 2 : 1,
  env = {},
} = {}) {
  const guard = realGuard ? undefined : await startScriptedGuard();
  const postgres = database === "postgres" ? await startPostgres() : undefined;
  const folder = postgres ? undefined : await newDataFolder();
  const config = readConfig({
    ...process.env,
    SAYSO_DATA: folder,
    DATABASE_URL: postgres?.url,
    SAYSO_GUARD_URL: guard?.url,
    ...env,
  });
  const running = await Promise.all(
    Array.from({ length: servers }, () => startServer(config, { port: 0, host: "127.0.0.1", console: "off" })),
  );
  const [{ app, address }] = running;
  const { key } = await createKey(app, OWNER, { name: "admin", role: "admin", services: [], personas: [] });
  const close = async () => {
    await Promise.all(running.map((server) => server.close()));
    guard?.close();
    await postgres?.close();
    if (folder) rmSync(folder, { recursive: true, force: true });
  };
  const urls = running.map((server) => server.address);
  return { url: address, urls, app, db: app.db, guard, postgres, folder, close, ...(await callers(urls, key)) };
}
