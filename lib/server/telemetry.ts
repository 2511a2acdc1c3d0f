import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import { type Actor, authorize } from "./actor";
import type { App } from "./app";

// No label holds a name that an agent chooses, since each value would be a new series.
const registers = [new Registry()] as [Registry];
const routed = new Counter({
  name: "sayso_actions_total",
  help: "Actions routed by this server.",
  labelNames: ["route", "cause"],
  registers,
});
const routeSeconds = new Histogram({
  name: "sayso_route_seconds",
  help: "Time to score, route and store an action.",
  buckets: [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10],
  registers,
});
const errors = new Counter({
  name: "sayso_request_errors_total",
  help: "API requests that ended in an error.",
  labelNames: ["code"],
  registers,
});
const pending = new Gauge({
  name: "sayso_pending_asks",
  help: "Asks that wait for a reviewer, on all servers.",
  registers,
});
const guardUp = new Gauge({ name: "sayso_guard_up", help: "1 while this server reaches a ready guard.", registers });
let watchingProcess = false;

export function countRoute({ route, cause }: { route: string; cause: string }, seconds: number): void {
  routed.inc({ route, cause });
  routeSeconds.observe(seconds);
}

export function countError(code: string): void {
  errors.inc({ code });
}

/** This server's figures, in Prometheus's text format. */
export async function prometheusText(app: App, actor: Actor): Promise<string> {
  authorize(actor, "measure");
  // Not before the first scrape: it starts a timer.
  if (!watchingProcess) collectDefaultMetrics({ register: registers[0] });
  watchingProcess = true;
  pending.set(await app.db.action.count({ where: { status: "pending" } }));
  guardUp.set(Number(await app.guard.ready()));
  return registers[0].metrics();
}
