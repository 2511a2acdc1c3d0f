import { randomUUID } from "node:crypto";
import type { DeliveryEvent } from "@/lib/contract/notifications";
import type { ActionRow } from "../actions/action-row";
import type { Tx } from "../db/client";
import type { Destination } from "../db/generated/client";
import { addJobs } from "./queue";

/** The events that first tell a destination of an Ask. */
export const OPENING_EVENTS: string[] = ["ask", "escalation"] satisfies DeliveryEvent[];

/** The latest times, as shares of an Ask's life, so that a short one is still chased before it expires. */
const LATEST = { reminder: 0.5, escalation: 0.75 };

interface Planned {
  destinationId: string;
  event: DeliveryEvent;
  dueAt: Date;
}

async function queueDeliveries(tx: Tx, actionId: string, planned: Planned[]): Promise<void> {
  if (planned.length === 0) return;
  const data = planned.map((each) => ({ ...each, id: randomUUID(), actionId, at: each.dueAt }));
  await tx.delivery.createMany({ data });
  await addJobs(tx, data);
}

/** Queues a new Ask's messages, reminders and escalations in its own transaction. Returns their destinations. */
export async function queueAsk(tx: Tx, { id, service, createdAt, expiresAt }: ActionRow): Promise<string[]> {
  // The lock keeps a destination from being deleted under the Ask, which would fail it.
  const destinations = await tx.$queryRaw<Pick<Destination, "id" | "remindAfter" | "escalateAfter">[]>`
    SELECT id, "remindAfter", "escalateAfter" FROM "Destination"
    WHERE enabled AND (cardinality(services) = 0 OR ${service} = ANY(services)) FOR KEY SHARE`;
  const life = expiresAt.getTime() - createdAt.getTime();
  const planned = destinations.flatMap(({ id: destinationId, remindAfter, escalateAfter }): Planned[] => {
    const later = (event: keyof typeof LATEST, seconds: number): Planned => ({
      destinationId,
      event,
      dueAt: new Date(createdAt.getTime() + Math.min(seconds * 1000, life * LATEST[event])),
    });
    if (escalateAfter !== null) return [later("escalation", escalateAfter)];
    const ask: Planned = { destinationId, event: "ask", dueAt: createdAt };
    return remindAfter === null ? [ask] : [ask, later("reminder", remindAfter)];
  });
  await queueDeliveries(tx, id, planned);
  return destinations.map((destination) => destination.id);
}

/** Tells destinations that an Ask has changed. Only Slack has a message to redraw while it still waits. */
export function queueChange(
  tx: Tx,
  action: { id: string; status: string },
  told: { id: string; kind: string }[],
  now: Date,
): Promise<void> {
  const event: DeliveryEvent = action.status === "pending" ? "update" : "close";
  const planned = told
    .filter(({ kind }) => event === "close" || kind === "slack")
    .map(({ id }) => ({ destinationId: id, event, dueAt: now }));
  return queueDeliveries(tx, action.id, planned);
}

/**
 * Call it under the row's lock when an Ask is endorsed or stops waiting. A message that is on its way is not counted
 * as sent here: it is followed up when it is recorded, under the same lock.
 */
export async function followAsk(tx: Tx, action: ActionRow, now: Date): Promise<void> {
  const rows = await tx.$queryRaw<{ id: string; kind: string; event: string; state: string }[]>`
    SELECT d.id, d.kind, event, state FROM "Delivery" JOIN "Destination" d ON d.id = "destinationId"
    WHERE "actionId" = ${action.id} FOR KEY SHARE OF d`;
  if (rows.length === 0) return;
  if (action.status !== "pending") {
    await tx.delivery.deleteMany({
      where: { actionId: action.id, event: { in: Object.keys(LATEST) }, state: "queued", attempts: 0 },
    });
  }
  const told = rows.filter(({ event, state }) => OPENING_EVENTS.includes(event) && state === "sent");
  await queueChange(tx, action, told, now);
}
