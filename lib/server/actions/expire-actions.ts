import { SYSTEM } from "../actor";
import type { Store } from "../app";
import { type ActionRow, lockAction } from "./action-row";
import { announce, changeStatus, isOverdue } from "./change-status";

const BATCH = 200;

/** Expires an Ask if its time is up, and returns it as it then stands. */
export async function expireAction(store: Store, id: string): Promise<ActionRow> {
  const action = await store.db.$transaction(async (tx) => {
    const { action, now } = await lockAction(tx, SYSTEM, "cancel", id);
    return isOverdue(action, now) ? changeStatus(tx, SYSTEM, action, "expired", now) : action;
  });
  if (action.status === "expired") announce(store, action);
  return action;
}

/** Only tidies: deciding and redeeming check the deadline themselves. */
export async function expireOverdueActions(store: Store): Promise<void> {
  const overdue = await store.db.$queryRaw<
    { id: string }[]
  >`SELECT id FROM "Action" WHERE status = 'pending' AND "expiresAt" <= now() LIMIT ${BATCH}`;
  for (const { id } of overdue) await expireAction(store, id);
}
