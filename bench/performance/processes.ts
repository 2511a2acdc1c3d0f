import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { type Call, caller } from "./traffic";

export interface Database {
  name: string;
  folder: string;
  /** PostgreSQL's, unless it is the embedded one. */
  url?: string;
}

export interface Running {
  url: string;
  pid: number;
  stop(): Promise<void>;
}

export type RunningSayso = Running & Record<"agent" | "admin", Call>;

export async function withDatabase(kind: string, use: (database: Database) => Promise<void>): Promise<void> {
  // Test support carries no annotations, so it is loaded out of the type checker's sight.
  const { startPostgres } = await import(new URL("../../test/support/postgres.ts", import.meta.url).href);
  const postgres: { url: string; close(): Promise<void> } | undefined =
    kind === "postgres" ? await startPostgres() : undefined;
  const folder = mkdtempSync(join(tmpdir(), "sayso-bench-"));
  try {
    await use({ name: postgres ? "PostgreSQL" : "embedded", folder, url: postgres?.url });
  } finally {
    await postgres?.close();
    rmSync(folder, { recursive: true, force: true });
  }
}

function node(args: string[], { folder, url = "" }: Database) {
  const env = { ...process.env, SAYSO_DATA: folder, DATABASE_URL: url, SAYSO_GUARD_URL: "", SAYSO_RATE_LIMIT: "1e6" };
  return spawn(process.execPath, args, { env, stdio: ["ignore", "pipe", "pipe"] });
}

async function firstMatch(child: ReturnType<typeof node>, pattern: RegExp): Promise<string> {
  let errors = "";
  child.stderr.on("data", (chunk) => {
    errors += chunk;
  });
  for await (const line of createInterface(child.stdout)) {
    const found = pattern.exec(line);
    if (found) return found[0];
  }
  throw new Error(`A process ended early:\n${errors}`);
}

async function listening(args: string[], database: Database): Promise<Running> {
  const child = node(args, database);
  const closed = once(child, "exit");
  const url = await firstMatch(child, /http:\S+/);
  return { url, pid: child.pid ?? 0, stop: async () => void (child.kill() && (await closed)) };
}

/** `sayso serve` as people run it: its own process, with the console and a supervised worker. */
export function startServe(database: Database): Promise<Running> {
  return listening(["dist/sayso.js", "serve", "--port", "0"], database);
}

export async function withSayso<Result>(
  database: Database,
  use: (sayso: RunningSayso) => Promise<Result>,
): Promise<Result> {
  const server = await startServe(database);
  const as = async (role: string): Promise<Call> => {
    const create = node(["dist/sayso.js", "key", "create", `bench-${role}`, "--role", role], database);
    return caller(server.url, await firstMatch(create, /\S+/));
  };
  try {
    return await use({ ...server, agent: await as("agent"), admin: await as("admin") });
  } finally {
    await server.stop();
  }
}

export async function withFloor(database: Database, use: (floor: Call) => Promise<void>): Promise<void> {
  const folder = join(database.folder, "floor");
  mkdirSync(folder);
  const floor = await listening(["--import", "tsx", "bench/performance/floor.ts"], { ...database, folder });
  await use(caller(floor.url, "none")).finally(floor.stop);
}
