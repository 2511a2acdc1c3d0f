import type { ActionConditions, ActionFilter, ActionPage, SummaryPage } from "@/lib/contract/action-list";
import { type Actor, authorize, serviceScope } from "../actor";
import type { App } from "../app";
import type { Db } from "../db/client";
import type { Prisma } from "../db/generated/client";
import { ACTION_ROW } from "./action-row";
import { narrowSearch } from "./narrow-search";
import { readSearch, searchCondition } from "./search-text";
import { SUMMARY_ROW, summariseAction } from "./summarise-action";
import { viewAction } from "./view-action";

function flagCondition(flagged: ActionConditions["flagged"]): Prisma.ActionWhereInput {
  if (flagged === undefined) return {};
  const unflagged = { flags: { equals: [] } };
  if (flagged === "false" || flagged === "0") return unflagged;
  return { NOT: unflagged, flags: flagged === "true" || flagged === "1" ? undefined : { has: flagged } };
}

/** The actions that meet the conditions, among those that the actor may see. */
export function actionsWhere(actor: Actor, conditions: ActionConditions): Prisma.ActionWhereInput {
  authorize(actor, "browse");
  const { service, run, from, to, flagged, q, ids, ...columns } = conditions;
  return {
    ...columns,
    ...serviceScope(actor, service),
    id: ids && { in: ids },
    runId: run,
    createdAt: { gte: from && new Date(from), lt: to && new Date(to) },
    AND: [
      actor.personas.length > 0 ? { persona: { in: actor.personas } } : {},
      flagCondition(flagged),
      searchCondition(q),
    ],
  };
}

interface PageQuery {
  where: Prisma.ActionWhereInput;
  orderBy: Prisma.ActionOrderByWithRelationInput[];
  take: number;
}

/** A period is read along its own index, or a page of an old one would pass over every later action first. */
async function pagePosition(db: Db, { from, to, cursor }: ActionFilter): Promise<Omit<PageQuery, "take">> {
  const older = cursor ? { seq: { lt: BigInt(cursor) } } : {};
  if (!from && !to) return { where: older, orderBy: [{ seq: "desc" }] };
  const last = cursor && (await db.action.findUnique({ where: { seq: BigInt(cursor) }, select: { createdAt: true } }));
  return {
    where: last ? { createdAt: { lte: last.createdAt }, OR: [{ createdAt: { lt: last.createdAt } }, older] } : older,
    orderBy: [{ createdAt: "desc" }, { seq: "desc" }],
  };
}

/** Newest first. */
async function readPage<Row extends { seq: bigint }, Item>(
  { db }: App,
  actor: Actor,
  filter: ActionFilter,
  find: (query: PageQuery) => Promise<Row[]>,
  view: (row: Row) => Item,
): Promise<{ items: Item[]; next: string | null }> {
  const { cursor: _, limit, ...conditions } = filter;
  const wanted = actionsWhere(actor, conditions);
  const { where, orderBy } = await pagePosition(db, filter);
  const narrowed = await narrowSearch(db, readSearch(filter.q).words);
  const rows = await find({ where: { AND: [wanted, where, narrowed] }, orderBy, take: limit + 1 });
  const page = rows.slice(0, limit);
  return { items: page.map(view), next: rows.length > limit ? String(page.at(-1)?.seq) : null };
}

export function listActions(app: App, actor: Actor, filter: ActionFilter): Promise<ActionPage> {
  return readPage(
    app,
    actor,
    filter,
    (query) => app.db.action.findMany({ ...query, ...ACTION_ROW }),
    (row) => viewAction(app, row),
  );
}

export function listSummaries(app: App, actor: Actor, filter: ActionFilter): Promise<SummaryPage> {
  return readPage(app, actor, filter, (query) => app.db.action.findMany({ ...query, ...SUMMARY_ROW }), summariseAction);
}
