import type { Store } from "../app";
import type { Config } from "../config";
import { Bus } from "../events/bus";
import type { Db } from "./client";
import { markFolder, requireReadableFolder } from "./folder-format";
import { lockFolder } from "./folder-lock";
import { type Prisma, PrismaClient } from "./generated/client";
import { type BeforeMigrating, migrate } from "./migrate";
import { statementName } from "./prepared";

export interface OpenStore extends Store {
  close(): Promise<void>;
}

// A burst queues for the same few locks and connections, and must wait its turn instead of failing.
const TRANSACTION_OPTIONS = { maxWait: 120_000, timeout: 120_000 };

function connect(adapter: NonNullable<Prisma.PrismaClientOptions["adapter"]>): Db {
  return new PrismaClient({ adapter, errorFormat: "minimal", transactionOptions: TRANSACTION_OPTIONS });
}

async function openOnPostgres(config: Config, url: string, before?: BeforeMigrating): Promise<OpenStore> {
  const [{ PrismaPg }, { openPostgres }, { relayThroughPostgres }] = await Promise.all([
    import("@prisma/adapter-pg"),
    import("./postgres"),
    import("../events/postgres-relay"),
  ]);
  const pool = await openPostgres(url, before);
  const bus = new Bus();
  const stopRelay = relayThroughPostgres(bus, url);
  const adapter = new PrismaPg(pool, { statementNameGenerator: ({ sql }) => statementName(sql) });
  return { config, bus, db: connect(adapter), close: () => stopRelay().then(() => pool.end()) };
}

async function openInFolder(config: Config, before?: BeforeMigrating): Promise<OpenStore> {
  requireReadableFolder(config.dataFolder);
  const unlock = lockFolder(config.dataFolder);
  try {
    const [{ PrismaPGlite }, { openEmbedded }] = await Promise.all([
      import("pglite-prisma-adapter"),
      import("./embedded"),
    ]);
    const pglite = await openEmbedded(config.dataFolder);
    await migrate(pglite, before).catch(async (error: unknown) => {
      await pglite.close();
      throw error;
    });
    markFolder(config.dataFolder);
    // The query waits its turn behind any transaction still open.
    const close = (): Promise<void> =>
      pglite
        .query("SELECT 1")
        .then(() => pglite.close())
        .finally(unlock);
    return { config, bus: new Bus(), db: connect(new PrismaPGlite(pglite)), close };
  } catch (error) {
    unlock();
    throw error;
  }
}

/** Opens and migrates PostgreSQL if one is configured, and otherwise the embedded database. */
export function openStore(config: Config, before?: BeforeMigrating): Promise<OpenStore> {
  return config.databaseUrl ? openOnPostgres(config, config.databaseUrl, before) : openInFolder(config, before);
}
