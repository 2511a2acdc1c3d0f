import type { EditCheck } from "@/lib/contract/inbox";
import type { JsonObject } from "@/lib/domain/json";
import { findAction } from "../actions/action-row";
import { loadSnapshot } from "../actions/load-snapshot";
import { schemaProblems } from "../actions/schema-check";
import type { Actor } from "../actor";
import type { App } from "../app";
import { assessAction } from "../reversibility/assess-action";
import { loadService } from "../services/load-service";

/** Quick enough for every pause in typing. The guard and the Refuse floor see the edit when it is approved. */
export async function checkEdit(app: App, actor: Actor, id: string, args: JsonObject): Promise<EditCheck> {
  const action = await findAction(app.db, actor, "review", id);
  const [{ snapshot, state }, service] = await Promise.all([
    loadSnapshot(app.db, id),
    loadService(app.db, action.service),
  ]);
  const edited = { ...snapshot, action: { ...snapshot.action, args } };
  return {
    problems: schemaProblems(snapshot.action.schema, args),
    reversibility: assessAction(service, edited, state, new Date()),
  };
}
