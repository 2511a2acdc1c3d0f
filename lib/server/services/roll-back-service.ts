import { SaysoError } from "@/lib/contract/errors";
import type { RollBackRequest, Service } from "@/lib/contract/services";
import type { Actor } from "../actor";
import type { App } from "../app";
import { findService } from "./find-service";
import { settingsOf } from "./load-service";
import { reviseService } from "./revise-service";
import { viewService } from "./view-service";

/** Saves an earlier version's settings and ontology as a new version. The mode stays: no roll-back lifts a pause. */
export async function rollBackService(
  app: App,
  actor: Actor,
  name: string,
  { to, version }: RollBackRequest,
): Promise<Service> {
  await findService(app.db, actor, "administer", name);
  const old = await app.db.serviceVersion.findUnique({ where: { service_version: { service: name, version: to } } });
  if (!old) throw new SaysoError("invalid", `to: ${name} has no earlier version ${to}.`);
  const row = await reviseService(app, actor, name, version, ({ settings: { mode } }) => ({
    settings: { ...settingsOf(old.settings), mode },
    ontology: old.ontology,
  }));
  return viewService(app, row);
}
