import { SaysoError } from "@/lib/contract/errors";
import type { Destination } from "@/lib/contract/notifications";
import type { Tx } from "../db/client";
import type { Destination as DestinationRow } from "../db/generated/client";
import { shownTarget } from "./stored-target";

/** A destination as it goes on the wire and into the audit log. */
export function viewDestination(row: DestinationRow): Destination {
  const { id, name, version, services, remindAfter, escalateAfter, enabled } = row;
  return { id, name, version, services, remindAfter, escalateAfter, enabled, target: shownTarget(row) };
}

export async function findDestination(tx: Tx, id: string): Promise<DestinationRow> {
  const row = await tx.destination.findUnique({ where: { id } });
  if (!row) throw new SaysoError("not_found", "There is no such destination.");
  return row;
}
