import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Sayso } from "@/lib/client";
import { OWNER } from "@/lib/server/actor";
import type { App } from "@/lib/server/app";
import { readConfig } from "@/lib/server/config";
import { createKey } from "@/lib/server/keys/create-key";
import { startServer } from "@/lib/server/start-server";

/** A server on throw-away data with the real guard, which starts from dist/, and a client with an agent's key. */
export async function withServer(use: (app: App, client: Sayso) => Promise<void>): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "sayso-bench-"));
  const env = { ...process.env, SAYSO_DATA: folder, DATABASE_URL: undefined, SAYSO_GUARD_URL: undefined };
  const config = { ...readConfig(env), pendingLimit: Number.MAX_SAFE_INTEGER };
  const { app, address, close } = await startServer(config, { port: 0, host: "127.0.0.1", console: "off" });
  try {
    const { key } = await createKey(app, OWNER, { name: "bench", role: "agent", services: [], personas: [] });
    await use(app, new Sayso({ url: address, key }));
  } finally {
    await close();
    rmSync(folder, { recursive: true, force: true });
  }
}
