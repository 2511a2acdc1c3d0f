import type { ActionFilter, ActionPage } from "@/lib/contract/action-list";
import { type Actor, authorize, serviceScope } from "../actor";
import type { App } from "../app";
import { ACTION_ROW } from "./action-row";
import { viewAction } from "./view-action";

/** Newest first. */
export async function listActions(
  app: App,
  actor: Actor,
  { status, service, cursor, limit }: ActionFilter,
): Promise<ActionPage> {
  authorize(actor, "browse");
  const rows = await app.db.action.findMany({
    where: { status, ...serviceScope(actor, service), seq: cursor ? { lt: BigInt(cursor) } : undefined },
    orderBy: { seq: "desc" },
    take: limit + 1,
    ...ACTION_ROW,
  });
  const items = rows.slice(0, limit);
  return {
    items: items.map((row) => viewAction(app, row)),
    next: rows.length > limit ? String(items.at(-1)?.seq) : null,
  };
}
