import type PgBoss from "pg-boss";
import type { Tx } from "../db/client";

// Each destination has a pg-boss queue of its own, so that a slow one holds up no other. A job is only the id of a
// Delivery row. The row is the truth, and the only part that a backup holds.

/** The back-off doubles from 5 to 10 s. When to give up is the delivery's matter, so the limit is out of reach. */
const QUEUE_OPTIONS = { retryDelay: 5, retryBackoff: true, retryLimit: 1_000, expireInSeconds: 60 };
const OWN_TRANSACTION = /^\s*BEGIN;([\s\S]*)COMMIT;\s*$/;

/** pg-boss's SQL through Prisma, so that it shares our transactions and the embedded database's one connection. */
function throughPrisma(tx: Tx): PgBoss.Db {
  return {
    async executeSql(sql, values = []) {
      const script = OWN_TRANSACTION.exec(sql)?.[1];
      // Prisma sends one statement at a time.
      if (script)
        return { rows: await tx.$queryRawUnsafe(`DO $do$ BEGIN EXECUTE $script$${script}$script$; END $do$`) };
      const parameters = values.map((value) =>
        value?.constructor === Object ? JSON.stringify(value) : (value ?? null),
      );
      if (!/^\s*SELECT/.test(sql)) return { rows: await tx.$queryRawUnsafe(sql, ...parameters) };
      // It reads no `void` or `regclass` column, except inside JSON.
      const rows = await tx.$queryRawUnsafe<{ row: unknown }[]>(
        `SELECT to_jsonb(t) AS row FROM (${sql}) t`,
        ...parameters,
      );
      return { rows: rows.map(({ row }) => row) };
    },
  };
}

/** pg-boss on this client or transaction, without timers of its own. It is loaded when first needed. */
export async function queueOn(tx: Tx): Promise<PgBoss> {
  const { default: Boss } = await import("pg-boss");
  return new Boss({ db: throughPrisma(tx), schema: "sayso_queue", supervise: false, schedule: false });
}

export async function addJobs(
  tx: Tx,
  deliveries: { id: string; destinationId: string; event: string; dueAt: Date }[],
): Promise<void> {
  if (deliveries.length === 0) return;
  const jobs = deliveries.map(({ id, destinationId, event, dueAt }) => ({
    id,
    name: destinationId,
    startAfter: dueAt,
    // Dead buttons go before a backlog of new Asks.
    priority: event === "close" ? 1 : 0,
  }));
  await (await queueOn(tx)).insert(jobs);
}

/** Two changes to the queues' tables at once would deadlock. */
async function lockQueues(tx: Tx): Promise<PgBoss> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('sayso.queues'))`;
  return queueOn(tx);
}

/** Makes a destination's queue if it is missing, as it is after a restore, with a job for all that is unsent. */
export async function openQueue(tx: Tx, destinationId: string): Promise<void> {
  const boss = await lockQueues(tx);
  await boss.start();
  await boss.createQueue(destinationId, { name: destinationId, ...QUEUE_OPTIONS });
  await addJobs(tx, await tx.delivery.findMany({ where: { destinationId, state: "queued" } }));
}

export async function dropQueue(tx: Tx, destinationId: string): Promise<void> {
  const boss = await lockQueues(tx);
  // pg-boss drops only an empty queue, and its own purge leaves the job that is being sent.
  await tx.$executeRaw`DELETE FROM sayso_queue.job WHERE name = ${destinationId}`;
  await boss.deleteQueue(destinationId);
}
