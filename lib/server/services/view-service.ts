import type { Service } from "@/lib/contract/services";
import { FALLBACK_PRESETS } from "@/lib/domain/scores";
import type { App } from "../app";
import type { Service as ServiceRow } from "../db/generated/client";
import { settingsOf, tauInForce } from "./load-service";

export function viewService(app: App, row: Pick<ServiceRow, "name" | "version" | "settings">): Service {
  const settings = settingsOf(row.settings);
  const profile = app.guard.profile(settings.backend);
  return {
    name: row.name,
    version: row.version,
    ...settings,
    tau: tauInForce(settings, profile),
    tauIsSet: settings.tau !== null,
    presets: profile.presets ?? FALLBACK_PRESETS,
  };
}
