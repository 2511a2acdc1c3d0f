import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Sayso } from "@/lib/client";
import type { Role } from "@/lib/domain/roles";
import { OWNER } from "@/lib/server/actor";
import type { App } from "@/lib/server/app";
import { type Environment, readConfig } from "@/lib/server/config";
import { createKey } from "@/lib/server/keys/create-key";
import { type RunningServer, startServer } from "@/lib/server/start-server";

export interface ThrowAway extends RunningServer {
  newKey(name: string, role: Role): Promise<string>;
}

/** The API on throw-away data. Unless `env` names a worker, it starts the real guard, from dist/. */
export async function startThrowAway(env: Environment): Promise<ThrowAway> {
  const folder = mkdtempSync(join(tmpdir(), "sayso-bench-"));
  const own = { SAYSO_DATA: folder, DATABASE_URL: undefined, SAYSO_GUARD_URL: undefined };
  const config = readConfig({ ...process.env, ...own, ...env });
  const server = await startServer(config, { port: 0, host: "127.0.0.1", console: "off" });
  return {
    ...server,
    newKey: async (name, role) => (await createKey(server.app, OWNER, { name, role, services: [], personas: [] })).key,
    async close() {
      await server.close();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

/** Such a server with the real guard, and a client with an agent's key. */
export async function withServer(use: (app: App, client: Sayso) => Promise<void>): Promise<void> {
  const { app, address, newKey, close } = await startThrowAway({
    SAYSO_PENDING_LIMIT: String(Number.MAX_SAFE_INTEGER),
  });
  try {
    await use(app, new Sayso({ url: address, key: await newKey("bench", "agent") }));
  } finally {
    await close();
  }
}
