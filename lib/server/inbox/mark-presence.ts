import type { Presence } from "@/lib/contract/inbox";
import { findAction } from "../actions/action-row";
import type { Actor } from "../actor";
import type { App } from "../app";
import { databaseNow } from "../db/client";

/** Tells other reviewers who is looking at an Ask, and notes when it was first opened. */
export async function markPresence(app: App, actor: Actor, id: string): Promise<Presence> {
  const { service, status, openedAt } = await findAction(app.db, actor, "review", id);
  if (status === "pending") {
    if (openedAt === null) {
      const data = { openedAt: await databaseNow(app.db) };
      await app.db.action.updateMany({ where: { id, status, openedAt: null }, data });
    }
    app.bus.publish({ type: "presence", id, service, viewer: actor.name });
  }
  return { viewer: actor.name };
}
