import { SaysoError } from "@/lib/contract/errors";
import type { Destination, ShownTarget, Target } from "@/lib/contract/notifications";
import type { Tx } from "../db/client";
import type { Destination as DestinationRow } from "../db/generated/client";

/** With its credentials. */
export function targetOf(row: { target: string }): Target {
  return JSON.parse(row.target) as Target;
}

/** Each field is named, so that a new credential stays hidden unless it is added here. */
function show(target: Target): ShownTarget {
  if (target.kind === "webhook") return { kind: "webhook", origin: new URL(target.url).origin };
  if (target.kind === "slack") return { kind: "slack", channel: target.channel, buttons: target.buttons };
  const { kind, host, port, security, user, from, to } = target;
  return { kind, host, port, security, user, from, to };
}

/** A destination as it goes on the wire and into the audit log. */
export function viewDestination(row: DestinationRow): Destination {
  const { id, name, version, services, remindAfter, escalateAfter, enabled } = row;
  return { id, name, version, services, remindAfter, escalateAfter, enabled, target: show(targetOf(row)) };
}

export async function findDestination(tx: Tx, id: string): Promise<DestinationRow> {
  const row = await tx.destination.findUnique({ where: { id } });
  if (!row) throw new SaysoError("not_found", "There is no such destination.");
  return row;
}
