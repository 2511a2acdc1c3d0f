import { LRUCache } from "lru-cache";
import { SaysoError } from "@/lib/contract/errors";

/** How many seconds' worth of requests may arrive at once. */
const BURST_SECONDS = 2;

/** A token bucket for each caller, on this server. The returned function throws when the caller's is empty. */
export function rateLimiter(perSecond: number): (caller: string) => void {
  const capacity = Math.max(1, perSecond * BURST_SECONDS);
  const buckets = new LRUCache<string, { tokens: number; at: number }>({ max: 100_000 });
  return (caller) => {
    const now = performance.now();
    const last = buckets.get(caller) ?? { tokens: capacity, at: now };
    const tokens = Math.min(capacity, last.tokens + ((now - last.at) / 1000) * perSecond);
    if (tokens < 1) {
      throw new SaysoError("too_fast", `The limit is ${perSecond} requests a second.`, {
        retryAfter: Math.ceil((1 - tokens) / perSecond),
      });
    }
    buckets.set(caller, { tokens: tokens - 1, at: now });
  };
}
