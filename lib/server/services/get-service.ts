import type { Service } from "@/lib/contract/services";
import type { Actor } from "../actor";
import type { App } from "../app";
import { findService } from "./find-service";
import { viewService } from "./view-service";

export async function getService(app: App, actor: Actor, name: string): Promise<Service> {
  return viewService(app, await findService(app.db, actor, "browse", name));
}
