import { setTimeout as sleep } from "node:timers/promises";
import type { App } from "@/lib/server/app";
import { log } from "@/lib/server/log";
import { SEND_SECONDS } from "../message";

const RECONNECT_SECONDS = { least: 1, most: 60 };

/** A Socket Mode connection, on which Slack sends clicks to an install that it cannot reach. */
export class SlackSocket {
  /** Why the last try to connect failed. */
  problem: string | null = null;
  private readonly stopping = new AbortController();
  private readonly running: Promise<void>;

  constructor(app: App, appToken: string) {
    this.running = this.run(app, appToken);
  }

  stop(): Promise<void> {
    this.stopping.abort();
    return this.running;
  }

  /** The library's own reconnecting leaves a failure unhandled, which would end the process. */
  private async run(app: App, appToken: string): Promise<void> {
    const { signal } = this.stopping;
    let seconds = RECONNECT_SECONDS.least;
    while (!signal.aborted) {
      const problem = await this.listen(app, appToken);
      if (signal.aborted) return;
      this.problem = problem;
      if (problem) log.warn({ cause: problem }, "Socket Mode could not connect to Slack, and will try again.");
      seconds = problem ? Math.min(seconds * 2, RECONNECT_SECONDS.most) : RECONNECT_SECONDS.least;
      await sleep(seconds * 1000, null, { signal }).catch(() => {});
    }
  }

  /** One connection, until either side ends it. Returns why there was none. */
  private async listen(app: App, appToken: string): Promise<string | null> {
    // Loaded here, so that the server's start does not wait for them.
    const [{ SocketModeClient }, { clientOptions, SILENT, slackFailure }, { takeClick }] = await Promise.all([
      import("@slack/socket-mode"),
      import("./client"),
      import("./take-click"),
    ]);
    const { signal } = this.stopping;
    if (signal.aborted) return null;
    const options = { appToken, logger: SILENT, autoReconnectEnabled: false, clientOptions: clientOptions(app.config) };
    const client = new SocketModeClient(options);
    client.on("interactive", async ({ body, ack }: { body: unknown; ack(): Promise<void> }) => {
      // Slack picks any of an app's connections, whichever of its tokens opened it.
      await takeClick(app, body, ({ buttons }) => buttons === "socket");
      await ack().catch(() => {});
    });
    const hangUp = (): void => void client.disconnect();
    const closed = new Promise((resolve) => client.once("disconnected", resolve));
    const greeting = setTimeout(hangUp, 2 * SEND_SECONDS * 1000);
    signal.addEventListener("abort", hangUp);
    try {
      await client.start();
      clearTimeout(greeting);
      this.problem = null;
      // It may have been stopped while it was still asking for the address.
      if (signal.aborted) hangUp();
      await closed;
      return null;
    } catch (error) {
      return slackFailure(error).message;
    } finally {
      clearTimeout(greeting);
      signal.removeEventListener("abort", hangUp);
    }
  }
}
