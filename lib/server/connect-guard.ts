import type { Guard } from "@/lib/guard/guard";
import { remoteGuard } from "@/lib/guard/remote";
import { superviseWorker } from "@/lib/guard/supervisor";
import type { Config } from "./config";
import { log } from "./log";

/** The configured worker, or else a supervised one of our own. */
export function connectGuard({ guardUrls, workerToken, env }: Config): { guard: Guard; started: Promise<void> } {
  const url = guardUrls?.[0];
  if (!url)
    return superviseWorker(env, (cause) => log.error({ cause }, "The guard worker ended, and is being restarted."));
  const guard = remoteGuard(() => ({ url, token: workerToken }));
  const started = guard.ready().then((ready) => {
    if (!ready) log.warn("The worker in SAYSO_GUARD_URL is not ready. Until it is, every action is an Ask.");
  });
  return { guard, started };
}
