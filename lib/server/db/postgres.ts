import pg from "pg";
import { log } from "../log";
import { type BeforeMigrating, migrate } from "./migrate";

// Prisma's adapter reads and writes times as if the session were in UTC.
export function connectionOptions(url: string): pg.ClientConfig {
  return { connectionString: url, options: "-c TimeZone=UTC", keepAlive: true, connectionTimeoutMillis: 30_000 };
}

/** A pool on a migrated database. */
export async function openPostgres(url: string, before?: BeforeMigrating): Promise<pg.Pool> {
  const pool = new pg.Pool({ ...connectionOptions(url), max: 10 });
  // Unheard, either of these errors would end the process whenever the database restarts.
  pool.on("error", (error) => log.warn({ err: error }, "Lost an idle database connection."));
  pool.on("connect", (client) => client.on("error", () => {}));
  const client = await pool.connect().catch((error: NodeJS.ErrnoException) => {
    throw new Error(`Cannot connect to the PostgreSQL in DATABASE_URL: ${error.message || error.code}.`);
  });
  try {
    await migrate(
      { exec: (script) => client.query(script), query: (sql, values) => client.query<never>(sql, values) },
      before,
    );
  } finally {
    client.release();
  }
  return pool;
}
