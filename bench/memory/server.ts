import type { Role } from "@/lib/domain/roles";
import { startThrowAway } from "../server";

export type Call = <Reply>(method: string, path: string, body?: unknown) => Promise<Reply>;

export interface BenchServer {
  agent: Call;
  admin: Call;
  close(): Promise<void>;
}

/** The API on throw-away data. Without a worker's address it starts the real guard, from dist/. */
export async function startBenchServer(guardUrl?: string): Promise<BenchServer> {
  // A long deadline, so that a busy machine does not turn into Asks.
  const { address, newKey, close } = await startThrowAway({ SAYSO_GUARD_URL: guardUrl, SAYSO_GUARD_DEADLINE: "300" });
  const as = async (role: Role): Promise<Call> => {
    const key = await newKey(role, role);
    return async <Reply>(method: string, path: string, body?: unknown) => {
      const headers = { authorization: `Bearer ${key}` };
      const response = await fetch(`${address}/api/v1${path}`, { method, headers, body: JSON.stringify(body) });
      if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
      return (await response.json()) as Reply;
    };
  };
  return { agent: await as("agent"), admin: await as("admin"), close };
}
