import type { ServiceOverview } from "@/lib/contract/services";
import { LIVE_CHECKS, missWarning } from "@/lib/domain/calibration/certify";
import { type Actor, authorize, serviceScope } from "../actor";
import type { App } from "../app";
import { loadChecks } from "../spot-checks/load-checks";
import { routingBasis } from "./routing-basis";
import { viewService } from "./view-service";

async function warningOf(app: App, row: Parameters<typeof routingBasis>[1]): Promise<ServiceOverview["warning"]> {
  const basis = await routingBasis(app, row);
  return missWarning(await loadChecks(app.db, basis, "needed", LIVE_CHECKS), basis.tau, basis.settings.targetUar);
}

export async function listOverviews(app: App, actor: Actor): Promise<{ items: ServiceOverview[] }> {
  authorize(actor, "administer");
  const [rows, weeks, checked] = await Promise.all([
    app.db.service.findMany({
      where: { name: serviceScope(actor).service },
      select: { name: true, version: true, settings: true },
      orderBy: { name: "asc" },
    }),
    app.db.$queryRaw<{ service: string; actions: number; asks: number }[]>`
      SELECT service, count(*)::int AS actions, count(*) FILTER (WHERE coalesce("wouldRoute", route) = 'ask')::int AS asks
      FROM "Action" WHERE "createdAt" > now() - interval '7 days' GROUP BY service`,
    app.db.spotCheck.groupBy({ by: ["service"] }),
  ]);
  const items: ServiceOverview[] = [];
  for (const row of rows) {
    const { actions = 0, asks = 0 } = weeks.find(({ service }) => service === row.name) ?? {};
    const warning = checked.some(({ service }) => service === row.name) ? await warningOf(app, row) : null;
    items.push({ ...viewService(app, row), week: { actions, asks }, warning });
  }
  return { items };
}
