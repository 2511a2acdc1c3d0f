import type { SummaryPage } from "@/lib/contract/action-list";
import type { CountedQuery } from "@/lib/contract/metrics";
import { SUMMARY_ROW, summariseAction } from "../actions/summarise-action";
import type { Actor } from "../actor";
import type { Store } from "../app";
import { Prisma } from "../db/generated/client";
import { ATTACHMENTS, conditionOf } from "./measures";
import { select } from "./selection";
import { within } from "./sql";

/** The actions behind a count, newest first. */
export async function listCounted({ db }: Store, actor: Actor, query: CountedQuery): Promise<SummaryPage> {
  const { period, scope } = select(actor, query);
  const { count, tool, reviewer, cursor, limit } = query;
  const conditions = [scope, within('a."createdAt"', period), conditionOf(count)];
  if (tool) conditions.push(Prisma.sql`a.tool = ${tool}`);
  if (reviewer) conditions.push(Prisma.sql`a."decidedBy" = ${reviewer} AND a."decidedById" IS NOT NULL`);
  if (cursor) conditions.push(Prisma.sql`a.seq < ${BigInt(cursor)}`);
  const found = await db.$queryRaw<{ id: string }[]>`
    SELECT a.id FROM "Action" a ${ATTACHMENTS} WHERE ${Prisma.join(conditions, " AND ")}
    ORDER BY a.seq DESC LIMIT ${limit + 1}`;
  const rows = await db.action.findMany({
    where: { id: { in: found.slice(0, limit).map(({ id }) => id) } },
    orderBy: { seq: "desc" },
    ...SUMMARY_ROW,
  });
  return { items: rows.map(summariseAction), next: found.length > limit ? String(rows.at(-1)?.seq) : null };
}
