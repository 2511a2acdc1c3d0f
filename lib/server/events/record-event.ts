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
  { type, at = new Date(), service, actionId, data = {} }: NewEvent,
): Promise<void> {
  await tx.$executeRaw`
    INSERT INTO "Event" (at, type, "actorId", actor, service, "actionId", data)
    VALUES (${at}, ${type}, ${actor.id}, ${actor.name}, ${service ?? null}, ${actionId ?? null}, ${JSON.stringify(data)})`;
}
