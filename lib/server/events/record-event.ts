import type { Actor } from "../actor";
import type { Tx } from "../db/client";
import { Prisma } from "../db/generated/client";

export interface NewEvent {
  /** `noun.verb`, such as `action.routed`. */
  type: string;
  at?: Date;
  service?: string;
  actionId?: string;
  /** Never an action's arguments, which may hold secrets. */
  data?: object;
}

/** For a statement that makes a change and records it at once. */
export function eventInsert(
  actor: Actor,
  { type, at = new Date(), service, actionId, data = {} }: NewEvent,
): Prisma.Sql {
  return Prisma.sql`
    INSERT INTO "Event" (at, type, "actorId", actor, service, "actionId", data)
    VALUES (${at}, ${type}, ${actor.id}, ${actor.name}, ${service ?? null}, ${actionId ?? null}, ${JSON.stringify(data)})`;
}

/** Appends to the audit log, in the transaction that makes the change. */
export async function recordEvent(tx: Tx, actor: Actor, event: NewEvent): Promise<void> {
  await tx.$executeRaw(eventInsert(actor, event));
}
