import { DEFAULT_BUDGET, type Service, type ServiceChange } from "@/lib/contract/services";
import type { Actor } from "../actor";
import type { App } from "../app";
import { reviseService } from "./revise-service";
import { viewService } from "./view-service";

export async function changeService(
  app: App,
  actor: Actor,
  name: string,
  { version, budget, ...change }: ServiceChange,
): Promise<Service> {
  const row = await reviseService(app, actor, name, version, ({ settings, ontology }) => {
    const limits =
      budget === undefined ? settings.budget : budget && { ...DEFAULT_BUDGET, ...settings.budget, ...budget };
    return { ontology, settings: { ...settings, ...change, budget: limits } };
  });
  return viewService(app, row);
}
