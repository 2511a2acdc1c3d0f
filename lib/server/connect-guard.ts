import type { Guard } from "@/lib/guard/guard";
import { pooledGuard } from "@/lib/guard/pool";
import { superviseWorker } from "@/lib/guard/supervisor";
import type { Config } from "./config";
import { log } from "./log";

/** The configured workers, or else a supervised one of our own. */
export function connectGuard({ guardUrls, workerToken, env }: Config): { guard: Guard; started: Promise<void> } {
  if (!guardUrls)
    return superviseWorker(env, (cause) => log.error({ cause }, "The guard worker ended, and is being restarted."));
  const guard = pooledGuard(
    [...new Set(guardUrls)].map((url) => ({ url, address: () => ({ url, token: workerToken }) })),
  );
  const started = guard.ready().then((ready) => {
    if (!ready) log.warn("No worker in SAYSO_GUARD_URL is ready. Until one is, every action is an Ask.");
  });
  return { guard, started };
}
