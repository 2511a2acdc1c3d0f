import type { UndoPlanRequest } from "@/lib/contract/reversibility";
import { type Assessment, assess } from "@/lib/domain/reversibility/assess";
import { parseOntology } from "@/lib/domain/reversibility/parse";
import { type Actor, authorize } from "../actor";
import type { Store } from "../app";
import { loadService } from "../services/load-service";

/** The reversibility of a batch, without submitting it. Asking about a new service does not create it. */
export async function planUndo(
  { db }: Store,
  actor: Actor,
  name: string,
  { actions, state = {} }: UndoPlanRequest,
): Promise<Assessment> {
  authorize(actor, "planUndo", { service: name });
  const exists = (await db.service.count({ where: { name } })) > 0;
  return assess(exists ? (await loadService(db, name)).ontology : parseOntology(""), actions, state, new Date());
}
