import type { WorkerStatus } from "@/lib/contract/worker";
import { type Actor, authorize } from "../actor";
import type { App } from "../app";

export function listWorkers(app: App, actor: Actor): Promise<WorkerStatus[]> {
  authorize(actor, "administer");
  return app.guard.workers();
}
