import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { errorReply } from "@/lib/contract/error-reply";
import type { Store } from "@/lib/server/app";
import { readConfig } from "@/lib/server/config";
import { FolderLockedError } from "@/lib/server/db/folder-lock";
import { openStore } from "@/lib/server/db/open-store";
import { type OwnerAccess, readOwnerFile } from "@/lib/server/owner-file";

/** Long enough for a first start, which downloads the model. */
const PATIENCE_MS = 120_000;

/** Calls the running server as its owner. Throws unless it answers 200. */
export type OwnerFetch = (path: string, init?: RequestInit) => Promise<Response>;

function ownerFetch({ url, token }: OwnerAccess): OwnerFetch {
  return async (path, init) => {
    const response = await fetch(url + path, { ...init, headers: { authorization: `Bearer ${token}` } });
    if (response.ok) return response;
    throw new Error(
      errorReply.safeParse(await response.json()).data?.error.message ?? `The server answered ${response.status}.`,
    );
  };
}

/** The file outlives a crash, and a new server may be starting on the folder. */
function answers(request: OwnerFetch): Promise<boolean> {
  return request("/api/v1/me", { signal: AbortSignal.timeout(10_000) }).then(
    () => true,
    () => false,
  );
}

/** Works on the database directly, or through the server if one holds the embedded database. */
export async function asOwner<Result>(
  direct: (store: Store) => Promise<Result>,
  throughServer: (request: OwnerFetch) => Promise<Result>,
): Promise<Result> {
  const config = readConfig(process.env);
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    const store = await openStore(config).catch((error: unknown) => {
      if (error instanceof FolderLockedError && Date.now() < deadline) return null;
      throw error;
    });
    if (store) return direct(store).finally(store.close);
    const access = readOwnerFile(config.dataFolder);
    if (access && (await answers(ownerFetch(access)))) return throughServer(ownerFetch(access));
    await sleep(200);
  }
}

export function postJson<Reply>(path: string, body: object): (request: OwnerFetch) => Promise<Reply> {
  return async (request) =>
    (await request(path, { method: "POST", body: JSON.stringify(body) })).json() as Promise<Reply>;
}

/** For commands that only read: a mistyped folder must not be created, and then pass for an empty install. */
export function requireData(): void {
  const { databaseUrl, dataFolder } = readConfig(process.env);
  if (!databaseUrl && !existsSync(join(dataFolder, "db")))
    throw new Error(`There is no Sayso data in ${dataFolder}. Set SAYSO_DATA or DATABASE_URL.`);
}
