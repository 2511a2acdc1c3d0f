import type { Store } from "../app";

/** In events: a checkpoint bounds the recovery after a crash, and a vacuum waits for a fifth of growth. */
const CHECKPOINT_EVERY = 5_000;
const VACUUM_AFTER = { least: 500, growth: 0.2 };

const last = new WeakMap<Store, { checkpoint: number; vacuum: number }>();

/** PGlite has no background processes, so nothing else would gather statistics, free dead rows or checkpoint. */
export async function keepUpEmbedded(store: Store): Promise<void> {
  if (store.config.databaseUrl) return;
  const [{ events, counted }] = await store.db.$queryRaw<[{ events: number; counted: number }]>`
    SELECT (SELECT coalesce(max(id), 0)::float8 FROM "Event") AS events, greatest(reltuples, 0)::float8 AS counted
    FROM pg_class WHERE oid = '"Event"'::regclass`;
  const done = last.get(store) ?? { checkpoint: events, vacuum: counted };
  last.set(store, done);
  if (events - done.vacuum > Math.max(VACUUM_AFTER.least, counted * VACUUM_AFTER.growth)) {
    done.vacuum = events;
    await store.db.$executeRaw`VACUUM ANALYZE`;
  }
  if (events - done.checkpoint > CHECKPOINT_EVERY) {
    done.checkpoint = events;
    await store.db.$executeRaw`CHECKPOINT`;
  }
}
