import { type ChildProcess, fork } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import type { Guard } from "./guard";
import { packagePath } from "./package-path";
import { pooledGuard } from "./pool";
import type { WorkerAddress } from "./remote";

const RESTART_MS = { first: 250, most: 30_000 };
const WATCH_MS = 15_000;
/** A worker that misses this many health checks in a row is hung. */
const MISSES = 4;

/** What `sayso worker` tells its parent once it is ready. */
export interface WorkerReady {
  url: string;
}

/**
 * Runs `sayso worker` as a child, and restarts it when it dies or hangs. A process, because inference blocks the
 * event loop and a thread cannot be ended in mid-inference. `started` rejects if the first start fails.
 */
export function superviseWorker(
  env: Record<string, string | undefined>,
  onExit: (cause: string) => void,
): { guard: Guard; started: Promise<void> } {
  const token = randomBytes(24).toString("base64url");
  let address: WorkerAddress | null = null;
  let child: ChildProcess;
  let restart: NodeJS.Timeout | undefined;
  let delay = RESTART_MS.first;
  let misses = 0;
  let state: "starting" | "running" | "closed" = "starting";
  const remote = pooledGuard([{ url: null, address: () => address }]);

  const start = (): Promise<void> =>
    new Promise((resolve, reject) => {
      child = fork(packagePath("dist", "sayso.js"), ["worker", "--port", "0"], {
        env: { ...env, SAYSO_WORKER_TOKEN: token } as unknown as NodeJS.ProcessEnv,
        // With memory to spare, V8 would let 200 MB of garbage stand.
        execArgv: ["--optimize-for-size"],
        stdio: ["ignore", "ignore", "inherit", "ipc"],
      });
      child.once("message", ({ url }: WorkerReady) => {
        [address, delay, misses] = [{ url, token }, RESTART_MS.first, 0];
        if (state === "starting") state = "running";
        void remote.ready().then(() => resolve());
      });
      child.once("error", reject);
      child.once("exit", (code, signal) => {
        address = null;
        reject(new Error("The guard worker could not start; its own message is above."));
        if (state !== "running") return;
        onExit(signal ?? `exit code ${code}`);
        restart = setTimeout(() => start().catch(() => {}), delay);
        delay = Math.min(delay * 2, RESTART_MS.most);
      });
    });

  const watch = setInterval(async () => {
    misses = !address || (await remote.ready()) ? 0 : misses + 1;
    if (misses >= MISSES) child.kill("SIGKILL");
  }, WATCH_MS).unref();

  const close = async (): Promise<void> => {
    state = "closed";
    clearTimeout(restart);
    clearInterval(watch);
    await remote.close();
    if (child.kill("SIGKILL")) await once(child, "exit");
  };
  return { guard: { ...remote, close }, started: start() };
}
