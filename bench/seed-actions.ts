import type { Db } from "@/lib/server/db/client";
import { routeSample, type Sayso } from "./seed/sample";

const DAYS = 90;
const RUN_LENGTH = 10;
/** One action in this many is drawn as a spot check, and half of those are labelled. */
const DRAWN = 50;

/** Copy `n` of sample action `a`. A run's copies share a service, an agent and a persona. */
const copies = (count: number): string => `
  generate_series(0, ${count - 1}) n,
  LATERAL (SELECT n / ${RUN_LENGTH} AS r, now() - interval '${DAYS} days' * (1 - n::float8 / ${count}) AS moment) place,
  LATERAL (SELECT * FROM sample WHERE slot = (r % 8) + 8 * (abs(hashint4(n)) % 25) OFFSET 0) a`;

const ID = `'act_' || lpad(n::text, 24, '0')`;
const [RUN, ACCOUNT, AGENT] = [`'run_' || r`, `'acc_' || r`, `'agent-' || r % 7`];
const moved = (column: string): string => `moment + (a."${column}" - a."createdAt")`;
const THINKING = "(1 + abs(hashint4(-n)) % 600) * interval '1 second'";

const ACTION: Record<string, string> = {
  id: ID,
  seq: "n + 1000",
  createdAt: "moment",
  agentId: AGENT,
  agent: AGENT,
  persona: `'team-' || r % 11`,
  runId: RUN,
  accountId: ACCOUNT,
  search: `a.search || ' ticket-' || n`,
  drawRate: `CASE WHEN n % ${DRAWN} = 0 THEN ${1 / DRAWN} END`,
  expiresAt: moved("expiresAt"),
  redeemedAt: moved("redeemedAt"),
  settledAt: `${moved("settledAt")} + ${THINKING}`,
};

/** Inserts copies of a table's sample rows, known as `source`. Columns without a new value keep theirs. */
async function copy(
  db: Db,
  table: string,
  source: string,
  values: Record<string, string>,
  from: string,
): Promise<void> {
  const columns = await db.$queryRaw<{ name: string }[]>`
    SELECT column_name::text AS name FROM information_schema.columns WHERE table_name = ${table}`;
  const names = columns.map(({ name }) => `"${name}"`);
  const cells = columns.map(({ name }) => values[name] ?? `${source}."${name}"`);
  await db.$executeRawUnsafe(`INSERT INTO "${table}" (${names}) SELECT ${cells} FROM ${from}`);
}

async function multiply(db: Db, count: number): Promise<void> {
  const all = copies(count);
  const firsts = `n % ${RUN_LENGTH} = 0`;
  const run = { id: RUN, agentId: AGENT, name: `'ticket-' || r`, createdAt: "moment", lastAt: "moment" };
  await copy(db, "Run", "s", run, `${all} JOIN "Run" s ON s.id = a."runId" WHERE ${firsts}`);
  const account = { id: ACCOUNT, runId: RUN };
  await copy(db, "RunAccount", "s", account, `${all} JOIN "RunAccount" s ON s.id = a."accountId" WHERE ${firsts}`);
  await copy(db, "Action", "a", ACTION, `${all} ORDER BY n`);
  const entry = { actionId: ID, accountId: ACCOUNT, at: "moment", inDay: "false" };
  await copy(db, "LedgerEntry", "s", entry, `${all} JOIN "LedgerEntry" s ON s."actionId" = a.id`);
  const check = { actionId: ID, actionAt: "moment", at: "moment", drawRate: String(1 / DRAWN) };
  await copy(
    db,
    "SpotCheck",
    "s",
    check,
    `${all} JOIN "SpotCheck" s ON s."actionId" = a.id WHERE n % ${2 * DRAWN} = 0`,
  );
}

/**
 * A server on a throw-away PostgreSQL that holds `count` settled actions, spread evenly over the last 90 days, with
 * their runs, charges and spot checks, but no events. The search index takes longest to build, so it is optional.
 */
export async function startSeeded(count: number, { searchable = false } = {}): Promise<Sayso> {
  // Test support carries no annotations, so it is loaded out of the type checker's sight.
  const { startSayso } = await import(new URL("../test/support/server.ts", import.meta.url).href);
  const sayso: Sayso = await startSayso({ database: "postgres", servers: 1 });
  const { db } = sayso;
  const run = (sql: string): Promise<number> => db.$executeRawUnsafe(sql);
  try {
    await routeSample(sayso);
    await run(`CREATE TABLE sample AS SELECT *, (row_number() OVER (ORDER BY seq) - 1)::int AS slot FROM "Action"`);
    await run("CREATE INDEX ON sample (slot)");
    await run("ALTER SYSTEM SET max_wal_size = '8GB'");
    await run("SELECT pg_reload_conf()");
    await run("ANALYZE");
    const indexes = await db.$queryRaw<{ name: string; definition: string }[]>`
      SELECT indexname::text AS name, indexdef AS definition FROM pg_indexes
      WHERE tablename = 'Action' AND indexname <> 'Action_pkey'`;
    for (const { name } of indexes) await run(`DROP INDEX "${name}"`);
    await multiply(db, count);
    for (const table of ["SpotCheck", "LedgerEntry"])
      await run(`DELETE FROM "${table}" WHERE "actionId" IN (SELECT id FROM sample)`);
    await run(`DELETE FROM "Action" WHERE id IN (SELECT id FROM sample)`);
    await run("DROP TABLE sample");
    await run(`SELECT setval(pg_get_serial_sequence('"Action"', 'seq'), ${count + 1000})`);
    for (const { definition } of indexes) if (searchable || !definition.includes("gin_trgm_ops")) await run(definition);
    await run("VACUUM ANALYZE");
  } catch (error) {
    await sayso.close();
    throw error;
  }
  return sayso;
}
