import type { BackendName } from "@/lib/contract/worker";
import type { Guard, GuardResult } from "./guard";
import { Link, type WorkerSource } from "./link";

const CHECK_MS = 5_000;
/** With less time left than this, another worker is not worth trying. */
const LEAST_SECONDS = 0.02;

/** A guard over workers. A call goes to the least busy one that is well, and on to the next if that one fails. */
export function pooledGuard(sources: WorkerSource[]): Guard {
  const links = sources.map((source) => new Link(source));
  const checkAll = (): Promise<boolean>[] => links.map((link) => link.check());
  const watch = setInterval(checkAll, CHECK_MS).unref();
  let turn = 0;

  /** Best first, and equals take turns. Where none offers the back end, any worker can say so. */
  const ranked = (backend?: BackendName, first = 0): Link[] => {
    const offering = links.filter((link) => link.offers(backend));
    const able = offering.length > 0 ? offering : links;
    const start = first % able.length;
    return [...able.slice(start), ...able.slice(0, start)].sort(
      (a, b) => Number(a.problem !== null) - Number(b.problem !== null) || a.inFlight - b.inFlight,
    );
  };

  return {
    async score(snapshot, options) {
      const end = performance.now() + options.deadlineSeconds * 1000;
      let { deadlineSeconds } = options;
      let result: GuardResult = { failure: "there is no worker" };
      for (const link of ranked(options.backend, turn++)) {
        result = await link.score(snapshot, { ...options, deadlineSeconds });
        deadlineSeconds = (end - performance.now()) / 1000;
        if ("score" in result || deadlineSeconds < LEAST_SECONDS) break;
      }
      return result;
    },
    profile: (backend) => ranked(backend)[0]?.profile(backend) ?? {},
    async workers() {
      await Promise.all(checkAll());
      return links.map((link) => link.status());
    },
    // One ready worker is enough, so a hung one does not hold the answer up.
    ready: () => Promise.any(checkAll().map(async (check) => (await check) || Promise.reject())).catch(() => false),
    close: async () => clearInterval(watch),
  };
}
