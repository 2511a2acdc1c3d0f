import { setMaxListeners } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { SaysoError } from "@/lib/contract/errors";
import { listen, sendError } from "@/lib/guard/transport";
import { Waiters } from "./actions/waiters";
import { type App, shareApp } from "./app";
import { runBackgroundLoops } from "./background";
import type { Config } from "./config";
import { connectGuard } from "./connect-guard";
import { installSecret } from "./db/install-secret";
import { openStore } from "./db/open-store";
import { newSecret } from "./digest";
import { apiListener, isApiPath } from "./http/api";
import { type ConsoleMode, consoleListener } from "./http/console";
import { log } from "./log";
import { Notifier } from "./notifications/notifier";
import { removeOwnerFile, writeOwnerFile } from "./owner-file";

const DRAIN_MS = 15_000;

export interface ServerOptions {
  port: number;
  host: string;
  console: ConsoleMode;
}

export interface RunningServer {
  app: App;
  /** Where it listens, which may not be the public address. */
  address: string;
  /** Finishes the requests in flight, then closes everything. */
  close(): Promise<void>;
}

async function drain(server: Server): Promise<void> {
  const closed = new Promise<boolean>((resolve) => server.close(() => resolve(true)));
  const deadline = Date.now() + DRAIN_MS;
  // A kept-alive connection turns idle only once its reply is out.
  while (Date.now() < deadline && !(await Promise.race([closed, sleep(20, false)]))) server.closeIdleConnections();
  server.closeAllConnections();
}

export async function startServer(config: Config, options: ServerOptions): Promise<RunningServer> {
  const cleanups: (() => unknown)[] = [];
  const close = async (): Promise<void> => {
    for (let cleanup = cleanups.pop(); cleanup; cleanup = cleanups.pop()) await cleanup();
  };
  let answer: RequestListener = (_request, response) =>
    sendError(response, new SaysoError("unavailable", "Sayso is starting. Try again in a moment."));
  const server = createServer((request, response) => answer(request, response));
  try {
    // First, so that a taken port is reported before anything slow.
    const address = await listen(server, options.port, options.host);
    cleanups.push(() => server.close().closeAllConnections());
    const { guard, started } = connectGuard(config);
    // It is awaited below, and may fail before then.
    started.catch(() => {});
    cleanups.push(guard.close);
    const store = await openStore(config);
    cleanups.push(store.close);

    const closing = new AbortController();
    setMaxListeners(0, closing.signal);
    const app: App = {
      ...store,
      guard,
      waiters: new Waiters(store),
      notifier: new Notifier(),
      url: config.publicUrl ?? address,
      sessionSecret: await installSecret(store.db, "session-secret"),
      ownerToken: newSecret(),
      closing: closing.signal,
    };
    shareApp(app);
    cleanups.push(() => app.notifier.stop());
    await app.notifier.start(app);
    const [api, pages] = [apiListener(app), await consoleListener(config, options.console, server, address)];
    await started;

    answer = (request, response) => {
      (isApiPath(request.url) ? api : pages)(request, response).catch((error: unknown) => {
        log.error({ err: error }, "A page failed.");
        response.destroy();
      });
    };
    if (!config.databaseUrl) {
      writeOwnerFile(config.dataFolder, { url: address, token: app.ownerToken });
      cleanups.push(() => removeOwnerFile(config.dataFolder));
    }
    const loops = runBackgroundLoops(app);
    cleanups.push(() => {
      closing.abort();
      app.waiters.wakeAll();
      return Promise.all([drain(server), loops]);
    });
    return { app, address, close };
  } catch (error) {
    await close();
    throw error;
  }
}
