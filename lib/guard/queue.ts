import { setImmediate as nextTurn } from "node:timers/promises";
import { SaysoError } from "@/lib/contract/errors";
import type { ScoreReply, ScoreRequest, WorkerScore } from "@/lib/contract/worker";
import type { Backend } from "./backend";
import { timings } from "./timings";

export interface QueueOptions {
  /** Snapshots that may wait. */
  limit: number;
  /** Snapshots to one call of the back end. */
  batch?: number;
  /** Calls of the back end at once. */
  lanes?: number;
}

interface Job {
  request: ScoreRequest;
  signal: AbortSignal;
  resolve(reply: ScoreReply): void;
  reject(error: unknown): void;
}

/** Asks whose words may be waiting or being written. The rest keep their stock question. */
const WORDS_LIMIT = 32;

/** Fires once every caller has gone. */
function allGone(jobs: Job[]): AbortSignal {
  if (jobs.length === 1) return (jobs[0] as Job).signal;
  const controller = new AbortController();
  const look = (): void => void (jobs.every(({ signal }) => signal.aborted) && controller.abort());
  for (const { signal } of jobs) signal.addEventListener("abort", look, { once: true });
  return controller.signal;
}

/** A back end behind a bounded queue, which batches concurrent snapshots and drops those whose caller has gone. */
export function queued(backend: Backend, { limit, batch = 1, lanes = 1 }: QueueOptions): Backend {
  const waiting = new Set<Job>();
  const pace = timings(32);
  let running = 0;
  let writing = 0;

  const take = (): Job[] => {
    const jobs: Job[] = [];
    for (const job of waiting) {
      if (jobs.length === batch || (jobs[0] && jobs[0].request.heads !== job.request.heads)) break;
      waiting.delete(job);
      jobs.push(job);
    }
    return jobs;
  };

  const run = async (jobs: Job[]): Promise<void> => {
    const started = performance.now();
    try {
      const snapshots = jobs.flatMap(({ request }) => request.snapshots);
      const reply = await backend.score({ ...jobs[0]?.request, snapshots }, allGone(jobs));
      pace.add((performance.now() - started) / jobs.length);
      for (const [index, job] of jobs.entries())
        job.resolve({ ...reply, scores: [reply.scores[index] as WorkerScore] });
    } catch (error) {
      for (const job of jobs) job.reject(error);
    }
  };

  const drain = async (): Promise<void> => {
    running++;
    while (waiting.size > 0) {
      // Inference blocks the event loop. This turn lets new requests in, and shows who has hung up.
      await nextTurn();
      const jobs = take();
      if (jobs.length > 0) await run(jobs);
    }
    running--;
  };

  const admit = (seconds = Number.POSITIVE_INFINITY): void => {
    if (waiting.size >= limit) throw new SaysoError("too_fast", `Its queue is full, at ${limit} snapshots.`);
    // Work that starts too late is thrown away half done, and under steady overload that would be all of it.
    const wait = waiting.size > 0 ? ((waiting.size + 1) * (pace.quantile(0.5) ?? 0)) / lanes / 1000 : 0;
    if (wait > seconds) throw new SaysoError("too_fast", `Its queue would take ${wait.toFixed(1)} s.`);
  };

  const { words } = backend;
  return {
    ...backend,
    queue: () => ({ waiting: waiting.size, limit }),
    async score(request, signal) {
      signal.throwIfAborted();
      admit(request.seconds);
      const jobs: Job[] = [];
      const replies = request.snapshots.map(
        (snapshot) =>
          new Promise<ScoreReply>((resolve, reject) => {
            jobs.push({ request: { ...request, snapshots: [snapshot] }, signal, resolve, reject });
          }),
      );
      const drop = (): void => {
        for (const job of jobs) if (waiting.delete(job)) job.reject(signal.reason);
      };
      signal.addEventListener("abort", drop, { once: true });
      for (const job of jobs) {
        waiting.add(job);
        if (running < lanes) void drain();
      }
      const all = await Promise.all(replies).finally(() => signal.removeEventListener("abort", drop));
      return { ...(all[0] ?? backend.profile), scores: all.flatMap(({ scores }) => scores) };
    },
    words:
      words &&
      (async (request, signal) => {
        if (writing >= WORDS_LIMIT) throw new SaysoError("too_fast", "Too many questions are being written.");
        writing++;
        return words(request, signal).finally(() => writing--);
      }),
  };
}
