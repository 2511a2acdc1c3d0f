import type { JsonObject } from "@/lib/domain/json";
import { type Assessment, assess } from "@/lib/domain/reversibility/assess";
import { factsFor } from "@/lib/domain/reversibility/facts";
import type { Snapshot } from "@/lib/domain/snapshot";
import type { LoadedService } from "../services/load-service";

/** The facts that hold before an action. They are stored with it, since its undo needs them. */
export function stateBefore(service: LoadedService, { action, history }: Snapshot, sent: JsonObject): JsonObject {
  return factsFor(service.ontology, action.args, history, sent);
}

export function assessAction(service: LoadedService, snapshot: Snapshot, state: JsonObject, now: Date): Assessment {
  return assess(service.ontology, [snapshot.action], state, now);
}
