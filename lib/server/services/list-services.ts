import type { Service } from "@/lib/contract/services";
import { type Actor, authorize, serviceScope } from "../actor";
import type { App } from "../app";
import { viewService } from "./view-service";

export async function listServices(app: App, actor: Actor): Promise<{ items: Service[] }> {
  authorize(actor, "browse");
  const rows = await app.db.service.findMany({
    where: { name: serviceScope(actor).service },
    omit: { ontology: true },
    orderBy: { name: "asc" },
  });
  return { items: rows.map((row) => viewService(app, row)) };
}
