import { SaysoError } from "@/lib/contract/errors";
import type { Permission } from "@/lib/domain/roles";
import { type Actor, authorize } from "../actor";
import type { Db } from "../db/client";
import type { Service as ServiceRow } from "../db/generated/client";

/** Unlike `loadService`, it creates nothing. */
export async function findService(
  db: Db,
  actor: Actor,
  permission: Permission,
  name: string,
): Promise<Omit<ServiceRow, "ontology">> {
  authorize(actor, permission, { service: name });
  const row = await db.service.findUnique({ where: { name }, omit: { ontology: true } });
  if (!row) throw new SaysoError("not_found", `There is no service ${name}.`);
  return row;
}
