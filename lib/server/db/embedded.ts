import fs from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { PGlite, type PGliteOptions } from "@electric-sql/pglite";
import { pg_trgm } from "@electric-sql/pglite/contrib/pg_trgm";
import { log } from "../log";
import { prepareStatements } from "./prepare-embedded";

export const PGLITE_EXTENSIONS = { pg_trgm } satisfies PGliteOptions["extensions"];

// PGlite ships with -F, which turns fsync off.
const DURABLE_START = [
  ...PGlite.defaultStartParams.filter((flag) => flag !== "-F"),
  "-c",
  "fsync=on",
  "-c",
  "wal_sync_method=fsync",
];

interface EmscriptenInternals {
  Module: { NODEFS: { stream_ops: { fsync?: (stream: { nfd?: number }) => number } } };
}

/** Its file system has no fsync either. This is a private interface: the version is pinned, and a test watches it. */
function syncOnCommit(pglite: PGlite): void {
  (pglite as unknown as EmscriptenInternals).Module.NODEFS.stream_ops.fsync = ({ nfd }) => {
    if (nfd !== undefined) fs.fsyncSync(nfd);
    return 0;
  };
}

function guardTransactions(pglite: PGlite): void {
  const transaction = pglite.transaction.bind(pglite);
  pglite.transaction = (work) =>
    transaction(async (tx) => {
      // Queued transactions would otherwise run back to back, and starve timers and sockets.
      await setImmediate();
      return work(tx);
    }).catch((error: unknown) => {
      // The Prisma adapter swallows a failed COMMIT, which would acknowledge a write that was lost.
      log.fatal({ err: error }, "The embedded database could not commit.");
      process.exit(1);
    });
}

/** Built aside and renamed, so that a crash in the first seconds leaves no half-made database. */
async function initialise(dataDir: string): Promise<void> {
  const draft = `${dataDir}.new`;
  fs.rmSync(draft, { recursive: true, force: true });
  fs.mkdirSync(draft, { mode: 0o700 });
  await (await PGlite.create(draft)).close();
  fs.renameSync(draft, dataDir);
}

/** The caller holds the folder's lock. */
export async function openEmbedded(folder: string): Promise<PGlite> {
  const dataDir = join(folder, "db");
  if (!fs.existsSync(dataDir)) await initialise(dataDir);
  const pglite = await PGlite.create({ dataDir, startParams: DURABLE_START, extensions: PGLITE_EXTENSIONS });
  syncOnCommit(pglite);
  prepareStatements(pglite);
  guardTransactions(pglite);
  await pglite.exec("SET TIME ZONE 'UTC'");
  return pglite;
}
