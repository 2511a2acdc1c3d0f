import type { Command } from "commander";
import type { WorkerReady } from "@/lib/guard/supervisor";
import { isLoopback, listen } from "@/lib/guard/transport";
import { createWorkerServer } from "@/lib/guard/worker";
import { type ListenOptions, withListenOptions } from "../listen-options";
import { downloadBar } from "../terminal";

async function work({ port, host }: ListenOptions): Promise<void> {
  const token = process.env.SAYSO_WORKER_TOKEN || undefined;
  if (!token && !isLoopback(host)) throw new Error(`Set SAYSO_WORKER_TOKEN before binding the worker to ${host}.`);
  if (process.send) {
    // A supervised worker outlasts Ctrl+C, so that its server can finish what is in flight, but never its server.
    process.on("SIGINT", () => {});
    process.once("disconnect", () => process.kill(process.pid, "SIGKILL"));
  }
  const { loadCompactGuard } = await import("@/lib/guard/compact");
  const backend = await loadCompactGuard({ onProgress: downloadBar() });
  const url = await listen(createWorkerServer(backend, token), port, host);
  console.log(`The guard worker is running at ${url}`);
  process.send?.({ url } satisfies WorkerReady);
}

export function register(program: Command): void {
  withListenOptions(program.command("worker").description("run the guard alone"), 3100).action(work);
}
