import { setTimeout as sleep } from "node:timers/promises";
import { expireOverdueActions } from "./actions/expire-actions";
import type { App } from "./app";
import { sealEvents } from "./audit/seal-events";
import { keepUpEmbedded } from "./db/upkeep";
import { log } from "./log";
import { rollUpMetrics } from "./metrics/roll-up";
import { deleteOldActions } from "./retention/delete-old-actions";

/** Each is safe to run on every server at once. */
const LOOPS: { name: string; seconds: number; run(app: App): Promise<unknown> }[] = [
  { name: "waiters", seconds: 1, run: (app) => app.waiters.recheck() },
  { name: "expiry", seconds: 1, run: expireOverdueActions },
  { name: "audit", seconds: 1, run: sealEvents },
  { name: "retention", seconds: 60, run: deleteOldActions },
  { name: "upkeep", seconds: 15, run: keepUpEmbedded },
  { name: "metrics", seconds: 5, run: rollUpMetrics },
];

/** Resolves once the server is closing and every loop has finished its turn. */
export async function runBackgroundLoops(app: App): Promise<void> {
  const { closing } = app;
  await Promise.all(
    LOOPS.map(async ({ name, seconds, run }) => {
      while (await sleep(seconds * 1000, true, { signal: closing }).catch(() => false)) {
        await run(app).catch((error: unknown) =>
          log.warn({ err: error, loop: name }, "Background work failed, and will be tried again."),
        );
      }
    }),
  );
}
