import type { ActionConditions } from "@/lib/contract/action-list";
import { INBOX_SIZE, type InboxCount, type InboxIds } from "@/lib/contract/inbox";
import { actionsWhere } from "../actions/list-actions";
import type { Actor } from "../actor";
import type { App } from "../app";
import type { Prisma } from "../db/generated/client";

function waiting(actor: Actor, conditions: ActionConditions): Prisma.ActionWhereInput {
  return { ...actionsWhere(actor, conditions), status: "pending", expiresAt: { gt: new Date() } };
}

/** Ids alone, so that a long inbox costs little: a list fetches the summaries of the rows that it shows. */
export async function listInbox(app: App, actor: Actor, conditions: ActionConditions): Promise<InboxIds> {
  const rows = await app.db.action.findMany({
    where: waiting(actor, conditions),
    select: { id: true },
    orderBy: { seq: "asc" },
    take: INBOX_SIZE,
  });
  return { ids: rows.map(({ id }) => id) };
}

export async function countInbox(app: App, actor: Actor): Promise<InboxCount> {
  return { pending: await app.db.action.count({ where: waiting(actor, {}) }) };
}
