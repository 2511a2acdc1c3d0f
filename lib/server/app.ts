import type { Guard } from "@/lib/guard/guard";
import type { Waiters } from "./actions/waiters";
import type { Config } from "./config";
import type { Db } from "./db/client";
import type { Bus } from "./events/bus";
import type { Notifier } from "./notifications/notifier";

/** What a use case needs that touches no guard, so that a command can run it without a server. */
export interface Store {
  config: Config;
  db: Db;
  bus: Bus;
}

/** A running server. */
export interface App extends Store {
  guard: Guard;
  waiters: Waiters;
  notifier: Notifier;
  /** The base of every link that Sayso hands out. */
  url: string;
  sessionSecret: string;
  /** Lets commands on this machine act as the owner. */
  ownerToken: string;
  /** Fires when the server starts to shut down. */
  closing: AbortSignal;
}

// Next.js bundles its own copy of each module, and shares only globalThis with the server that hosts it.
const shared = globalThis as { saysoApp?: App };

export function shareApp(app: App): void {
  shared.saysoApp = app;
}

/** The running server, for code that Next.js calls. */
export function currentApp(): App {
  if (!shared.saysoApp) throw new Error("The console runs inside `sayso serve`, not under `next start`.");
  return shared.saysoApp;
}
