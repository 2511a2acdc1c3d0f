import type { ServiceSettings } from "@/lib/contract/services";
import type { Rules } from "@/lib/domain/calibration/reach";
import { FALLBACK_REFUSE_CEILING } from "@/lib/domain/scores";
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

/** The name on the service's next score. Fitted heads show in it as `base+id`, and count as a model of their own. */
async function modelInUse({ db }: App, service: string, announced?: string): Promise<string | null> {
  if (announced === undefined) {
    const newest = await db.action.findFirst({
      where: { service, q: { not: null }, reopensId: null },
      select: { model: true },
      orderBy: { seq: "desc" },
    });
    return newest?.model ?? null;
  }
  const fitted = await db.siteModel.findMany({ select: { id: true, base: true, active: true } });
  const plain = fitted.reduce((name, { id }) => name.replace(`+${id}`, ""), announced);
  const heads = fitted.find(({ active, base }) => active && plain.split(",")[0] === base);
  return heads ? `${heads.base}+${heads.id}${plain.slice(heads.base.length)}` : plain;
}

export async function routingBasis(app: App, row: Pick<ServiceRow, "name" | "settings">): Promise<RoutingBasis> {
  const settings = settingsOf(row.settings);
  const profile = app.guard.profile(settings.backend);
  const refuseCeiling = settings.refuseCeiling ?? profile.refuseCeiling ?? FALLBACK_REFUSE_CEILING;
  return {
    service: row.name,
    settings,
    model: await modelInUse(app, row.name, profile.model),
    tau: tauInForce(settings, profile),
    rules: { policy: settings.policy, refuseCeiling },
  };
}
