import { setTimeout as sleep } from "node:timers/promises";
import type { App } from "../app";
import { log } from "../log";
import { attemptDelivery } from "./attempt-delivery";
import { queueOn } from "./queue";

/** Finds what no change on the bus announces: retries, reminders and escalations. */
const POLL_MS = 2_000;

/**
 * Sends one destination's deliveries, one at a time. Each server has one for each destination. Not pg-boss's own
 * worker, which cannot pause, and whose unawaited updates would end the process when the database is away.
 */
export class Sender {
  private readonly stopping = new AbortController();
  private readonly running: Promise<void>;
  private woken = new AbortController();

  constructor(app: App, destinationId: string) {
    this.running = this.run(app, destinationId);
  }

  wake(): void {
    this.woken.abort();
  }

  /** Resolves once the message that is on its way has been recorded. */
  stop(): Promise<void> {
    this.stopping.abort();
    this.wake();
    return this.running;
  }

  private async run(app: App, destinationId: string): Promise<void> {
    const { signal } = this.stopping;
    const queue = await queueOn(app.db);
    while (!signal.aborted) {
      this.woken = new AbortController();
      try {
        const [job] = await queue.fetch(destinationId);
        const pause = job ? await attemptDelivery(app, destinationId, job.id) : undefined;
        if (pause === undefined) await sleep(POLL_MS, null, { signal: this.woken.signal });
        else await sleep(pause * 1000, null, { signal });
      } catch (error) {
        if ((error as Error).name === "AbortError") continue;
        log.warn({ err: error, destinationId }, "A notification was interrupted, and will be tried again.");
      }
    }
  }
}
