import type { Actor } from "../actor";
import type { Tx } from "../db/client";

export interface NewEvent {
  /** `noun.verb`, such as `action.routed`. */
  type: string;
  at?: Date;
  service?: string;
  actionId?: string;
  /** Never an action's arguments, which may hold secrets. */
  data?: object;
}

/** Appends to the audit log, in the transaction that makes the change. */
export async function recordEvent(
  tx: Tx,
  actor: Actor,
  { at = new Date(), data = {}, ...event }: NewEvent,
): Promise<void> {
  await tx.event.createMany({
    data: { ...event, at, actorId: actor.id, actor: actor.name, data: JSON.stringify(data) },
  });
}
