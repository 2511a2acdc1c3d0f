import type { Tx } from "@/lib/server/db/client";
import { rollUpMetrics } from "@/lib/server/metrics/roll-up";
import { routeSample, type Sayso } from "./seed/sample";

const DAYS = 90;
const RUN_LENGTH = 10;
/** One action in this many is drawn as a spot check, and half of those are labelled. */
const DRAWN = 50;

/** Copy `n` of sample action `a`. A run's copies share a service, an agent and a persona. */
const copies = (count: number, step: number): string => `
  generate_series(0, ${count - 1}, ${step}) n,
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

/** Inserts copies of a table's sample rows, which `from` knows as `s`. Columns without a new value keep theirs. */
async function copy(db: Tx, table: string, values: Record<string, string>, from: string): Promise<void> {
  const columns = await db.$queryRaw<{ name: string }[]>`
    SELECT column_name::text AS name FROM information_schema.columns WHERE table_name = ${table}`;
  const names = columns.map(({ name }) => `"${name}"`);
  const cells = columns.map(({ name }) => values[name] ?? `${table === "Action" ? "a" : "s"}."${name}"`);
  // Read once: a join with the table itself would pass over its new rows again for each of them.
  await db.$executeRawUnsafe(`
    WITH s AS MATERIALIZED (SELECT * FROM "${table}") INSERT INTO "${table}" (${names}) SELECT ${cells} FROM ${from}`);
}

async function multiply(db: Tx, count: number): Promise<void> {
  const every = (step: number): string => copies(count, step);
  const run = { id: RUN, agentId: AGENT, name: `'ticket-' || r`, createdAt: "moment", lastAt: "moment" };
  await copy(db, "Run", run, `${every(RUN_LENGTH)} JOIN s ON s.id = a."runId"`);
  await copy(db, "RunAccount", { id: ACCOUNT, runId: RUN }, `${every(RUN_LENGTH)} JOIN s ON s.id = a."accountId"`);
  await copy(db, "Action", ACTION, every(1));
  const entry = { actionId: ID, accountId: ACCOUNT, at: "moment", inDay: "false" };
  await copy(db, "LedgerEntry", entry, `${every(1)} JOIN s ON s."actionId" = a.id`);
  const check = { actionId: ID, actionAt: "moment", at: "moment", drawRate: String(1 / DRAWN) };
  await copy(db, "SpotCheck", check, `${every(2 * DRAWN)} JOIN s ON s."actionId" = a.id`);
}

/** Swaps the sample for its copies. Triggers, foreign keys and indexes would make each row many times dearer. */
async function fill(tx: Tx, count: number, searchable: boolean): Promise<void> {
  const run = (sql: string): Promise<number> => tx.$executeRawUnsafe(sql);
  await run("SET LOCAL session_replication_role = replica");
  await run("SET LOCAL jit = off");
  await run("SET LOCAL maintenance_work_mem = '1GB'");
  await run(`CREATE TABLE sample AS SELECT *, (row_number() OVER (ORDER BY seq) - 1)::int AS slot FROM "Action"`);
  await run("CREATE INDEX ON sample (slot)");
  await run("ANALYZE");
  const indexes = await tx.$queryRaw<{ name: string; definition: string }[]>`
    SELECT indexname::text AS name, indexdef AS definition FROM pg_indexes
    WHERE tablename = 'Action' AND indexname <> 'Action_pkey'`;
  for (const { name } of indexes) await run(`DROP INDEX "${name}"`);
  await multiply(tx, count);
  for (const table of ["SpotCheck", "LedgerEntry"])
    await run(`DELETE FROM "${table}" WHERE "actionId" IN (SELECT id FROM sample)`);
  await run(`DELETE FROM "Action" WHERE id IN (SELECT id FROM sample)`);
  await run("DROP TABLE sample");
  await run(`SELECT setval(pg_get_serial_sequence('"Action"', 'seq'), ${count + 1000})`);
  for (const { definition } of indexes) if (searchable || !definition.includes("gin_trgm_ops")) await run(definition);
  await run(`ANALYZE "Action", "LedgerEntry", "SpotCheck"`);
  // No trigger marked the copies' hours, so the tallies start again.
  await run(`DELETE FROM "Setting" WHERE name = 'metrics-through'`);
}

/**
 * A server on a throw-away PostgreSQL that holds `count` settled actions, spread evenly over the last 90 days, with
 * their runs, charges, spot checks and tallies, but no events. The search index takes longest, so it is optional.
 */
export async function startSeeded(count: number, { searchable = false } = {}): Promise<Sayso> {
  // Test support carries no annotations, so it is loaded out of the type checker's sight.
  const { startSayso } = await import(new URL("../test/support/server.ts", import.meta.url).href);
  const sayso: Sayso = await startSayso({ database: "postgres", servers: 1 });
  const { app, db } = sayso;
  try {
    await routeSample(sayso);
    await db.$executeRaw`ALTER SYSTEM SET max_wal_size = '8GB'`;
    await db.$executeRaw`SELECT pg_reload_conf()`;
    await db.$transaction((tx) => fill(tx, count, searchable), { timeout: 3_600_000 });
    await rollUpMetrics(app);
    await db.$executeRaw`VACUUM ANALYZE`;
  } catch (error) {
    await sayso.close();
    throw error;
  }
  return sayso;
}
