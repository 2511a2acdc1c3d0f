import type { ServiceSettings } from "@/lib/contract/services";
import type { Rules } from "@/lib/domain/calibration/reach";
import { FALLBACK_REFUSE_CEILING } from "@/lib/domain/scores";
import { verdictOf } from "../actions/action-row";
import type { App } from "../app";
import type { Service as ServiceRow } from "../db/generated/client";
import { settingsOf, tauInForce } from "./load-service";

/** What a service's next action will be routed with. Past actions and spot checks are routed again with the same. */
export interface RoutingBasis {
  service: string;
  settings: ServiceSettings;
  model: string | null;
  tau: number;
  rules: Rules;
}

/** Stands for a back end that has scored nothing for the service yet, so that no past score counts for it. */
const UNHEARD = "a new model";

/** The compact guard's name is known ahead of its next score: the shipped model, then `+` and the active heads. */
async function compactModel({ db, guard }: App): Promise<string | undefined> {
  const [base] = guard.profile().model?.split("+") ?? [];
  const heads = base && (await db.siteModel.findFirst({ where: { active: true, base }, select: { id: true } }));
  return heads ? `${base}+${heads.id}` : base;
}

async function modelInUse(app: App, service: string, { backend }: ServiceSettings): Promise<string | null> {
  const announced = backend === "compact" && (await compactModel(app));
  if (announced) return announced;
  const newest = await app.db.action.findFirst({
    where: { service, q: { not: null }, reopensId: null },
    select: { model: true, verdict: true },
    orderBy: { seq: "desc" },
  });
  if (!newest) return null;
  const then = await app.db.serviceVersion.findUnique({
    where: { service_version: { service, version: verdictOf(newest).serviceVersion } },
    select: { settings: true },
  });
  return settingsOf(then?.settings).backend === backend ? newest.model : UNHEARD;
}

export async function routingBasis(app: App, row: Pick<ServiceRow, "name" | "settings">): Promise<RoutingBasis> {
  const [settings, profile] = [settingsOf(row.settings), app.guard.profile()];
  const refuseCeiling = settings.refuseCeiling ?? profile.refuseCeiling ?? FALLBACK_REFUSE_CEILING;
  return {
    service: row.name,
    settings,
    model: await modelInUse(app, row.name, settings),
    tau: tauInForce(settings, profile),
    rules: { policy: settings.policy, refuseCeiling },
  };
}
