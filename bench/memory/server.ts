import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Role } from "@/lib/domain/roles";
import { OWNER } from "@/lib/server/actor";
import { readConfig } from "@/lib/server/config";
import { createKey } from "@/lib/server/keys/create-key";
import { startServer } from "@/lib/server/start-server";

export type Call = <Reply>(method: string, path: string, body?: unknown) => Promise<Reply>;

export interface BenchServer {
  agent: Call;
  admin: Call;
  close(): Promise<void>;
}

/** The API on throw-away data. Without a worker's address it starts the real guard, from dist/. */
export async function startBenchServer(guardUrl?: string): Promise<BenchServer> {
  const folder = mkdtempSync(join(tmpdir(), "sayso-bench-"));
  // A long deadline, so that a busy machine does not turn into Asks.
  const own = { SAYSO_DATA: folder, DATABASE_URL: "", SAYSO_GUARD_URL: guardUrl, SAYSO_GUARD_DEADLINE: "300" };
  const config = readConfig({ ...process.env, ...own });
  const server = await startServer(config, { port: 0, host: "127.0.0.1", console: "off" });
  const as = async (role: Role): Promise<Call> => {
    const { key } = await createKey(server.app, OWNER, { name: role, role, services: [], personas: [] });
    return async <Reply>(method: string, path: string, body?: unknown) => {
      const headers = { authorization: `Bearer ${key}` };
      const response = await fetch(`${server.address}/api/v1${path}`, { method, headers, body: JSON.stringify(body) });
      if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
      return (await response.json()) as Reply;
    };
  };
  const close = async (): Promise<void> => {
    await server.close();
    rmSync(folder, { recursive: true, force: true });
  };
  return { agent: await as("agent"), admin: await as("admin"), close };
}
