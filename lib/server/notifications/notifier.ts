import type { App } from "../app";
import { log } from "../log";
import { openQueue, queueOn } from "./queue";
import type { Sender } from "./sender";
import type { SlackSocket } from "./slack/socket";
import { encryptTargets, socketTokenOf } from "./stored-target";

const UPKEEP_MS = 15_000;
const KEPT_DAYS = 30;

/** Keeps this server's senders and Slack sockets in step with the destinations. Without any, it loads and runs nothing. */
export class Notifier {
  private app?: App;
  /** By destination, and by app-level token. */
  private readonly senders = new Map<string, Sender>();
  private readonly sockets = new Map<string, SlackSocket>();
  private turn: Promise<void> = Promise.resolve();
  private timer?: NodeJS.Timeout;

  /** Await it before taking Asks: after a restore, the queues have to be made again. */
  async start(app: App): Promise<void> {
    await encryptTargets(app);
    this.app = app;
    app.bus.subscribe(({ type, status }) => {
      if (type === "destination") void this.refresh();
      if (type === "action" && status !== "cleared" && status !== "refused") this.wake();
    });
    this.turn = this.follow(app);
    await this.turn;
  }

  /** Catches up if word of one of these destinations never reached this server. */
  expect(destinationIds: string[]): void {
    if (destinationIds.some((id) => !this.senders.has(id))) void this.refresh();
  }

  wake(): void {
    for (const sender of this.senders.values()) sender.wake();
  }

  socketProblem(appToken: string): string | null {
    return this.sockets.get(appToken)?.problem ?? null;
  }

  async stop(): Promise<void> {
    this.app = undefined;
    await this.turn.catch(() => {});
    clearTimeout(this.timer);
    await Promise.all([...this.senders.values(), ...this.sockets.values()].map((each) => each.stop()));
  }

  /** Never rejects. */
  refresh(): Promise<void> {
    this.turn = this.turn
      .then(() => this.app && this.follow(this.app))
      .catch((error: unknown) => {
        log.warn({ err: error }, "The destinations could not be read, and will be tried again.");
        this.refreshLater();
      });
    return this.turn;
  }

  private refreshLater(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.refresh(), UPKEEP_MS);
  }

  private async follow(app: App): Promise<void> {
    const destinations = await app.db.destination.findMany();
    const ids = destinations.map(({ id }) => id);
    await keepRunning(this.senders, ids, async (id) => {
      await app.db.$transaction((tx) => openQueue(tx, id));
      return new (await import("./sender")).Sender(app, id);
    });
    const appTokens = destinations.flatMap((row) => socketTokenOf(app.config, row) ?? []);
    await keepRunning(this.sockets, appTokens, async (token) => {
      return new (await import("./slack/socket")).SlackSocket(app, token);
    });
    if (destinations.length === 0) return;
    // Puts back the jobs of a server that died while it was sending them.
    await (await queueOn(app.db)).expire();
    await app.db.$executeRaw`
      DELETE FROM "Delivery" WHERE at < now() - make_interval(days => ${KEPT_DAYS}::int)
        AND NOT EXISTS (SELECT FROM "Action" WHERE id = "actionId" AND "expiresAt" > now() - interval '2 days')`;
    this.wake();
    this.refreshLater();
  }
}

/** Stops what is no longer wanted, and starts what is missing. */
async function keepRunning<Worker extends { stop(): Promise<void> }>(
  running: Map<string, Worker>,
  wanted: string[],
  start: (key: string) => Promise<Worker>,
): Promise<void> {
  for (const [key, worker] of running) {
    if (wanted.includes(key)) continue;
    running.delete(key);
    await worker.stop();
  }
  for (const key of wanted) if (!running.has(key)) running.set(key, await start(key));
}
