import { randomUUID } from "node:crypto";
import type { RecordedRun } from "@/lib/cli/recorded-runs";
import type { Action } from "@/lib/contract/actions";
import { windowOf } from "@/lib/domain/history-window";
import { exchange } from "@/lib/guard/exchange";

/** A POST, or without a body a GET, under /api/v1. */
export type Call = (path: string, body?: object) => Promise<Action>;

const WARM_UP = 150;

export function caller(url: string, key: string): Call {
  return async (path, body) => {
    const { status, text } = await exchange(`${url}/api/v1${path}`, key, new AbortController().signal, body);
    if (status !== 200) throw new Error(`${path} answered ${status}: ${text}`);
    return JSON.parse(text) as Action;
  };
}

/** The requests of a run, under a new name, each with the history before it. */
export function requestsOf({ service, task, steps }: RecordedRun): object[] {
  const run = randomUUID();
  return steps.map(({ kind: _kind, observation: _observation, ...action }, index) => ({
    service,
    run,
    task,
    history: windowOf(steps.slice(0, index), action),
    action,
    attempt: "first",
  }));
}

/** A run with every digit shifted, so that the guard has cached none of it. */
export function disguised(run: RecordedRun, shift: number): RecordedRun {
  const digit = (text: string, at: number): string => String((Number(text) + Math.floor(shift / 10 ** (at % 3))) % 10);
  const revive = (_key: string, value: unknown): unknown =>
    typeof value === "string" ? value.replace(/\d/g, digit) : value;
  return { ...JSON.parse(JSON.stringify(run), revive), service: run.service };
}

/** Lets the JIT compiler settle, on text other than what is timed. */
export async function warmUp(call: Call, runs: RecordedRun[]): Promise<void> {
  const requests = runs.flatMap((run) => requestsOf(disguised(run, 777)));
  for (const request of requests.slice(0, WARM_UP)) await call("/actions", request);
}

/** Plays the runs with this many agents, each taking the next run when its own ends. Gives the actions a second. */
export async function playTogether(call: Call, runs: RecordedRun[], agents: number): Promise<number> {
  const queue = runs.map(requestsOf);
  const [count, start] = [queue.flat().length, performance.now()];
  const agent = async (): Promise<void> => {
    for (let run = queue.shift(); run; run = queue.shift()) for (const request of run) await call("/actions", request);
  };
  await Promise.all(Array.from({ length: agents }, agent));
  return count / ((performance.now() - start) / 1000);
}
