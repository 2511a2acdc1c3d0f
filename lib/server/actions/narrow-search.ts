import type { Db } from "../db/client";
import { Prisma } from "../db/generated/client";

/** A piece is rare if at most one of this many actions, taken evenly from the whole history, holds it. */
const SAMPLE = 40;
const MOST_CANDIDATES = 1_000;

/**
 * The few actions that a search can match, found by its rare pieces alone. Asked about all of `ticket-4412`, the
 * trigram index would read through its list of every action that holds `ticket`.
 */
export async function narrowSearch(db: Db, words: string[]): Promise<Prisma.ActionWhereInput> {
  const pieces = words.flatMap((word) => word.match(/[\p{L}\p{N}]{3,}/gu) ?? []);
  if (pieces.length < 2) return {};
  const rare = await db.$queryRaw<{ piece: string }[]>`
    WITH sample AS MATERIALIZED (
      SELECT (SELECT search FROM "Action" WHERE seq >= place ORDER BY seq LIMIT 1)
      FROM (SELECT min(seq) AS first, max(seq) AS last FROM "Action") ends,
        generate_series(first, last, 1 + (last - first) / ${SAMPLE}::int) place
    )
    SELECT piece FROM unnest(${pieces}::text[]) piece WHERE (SELECT count(*) FROM sample WHERE strpos(search, piece) > 0) < 2`;
  if (rare.length === 0 || rare.length === pieces.length) return {};
  const conditions = rare.map(({ piece }) => Prisma.sql`search LIKE ${`%${piece}%`}`);
  const found = await db.$queryRaw<{ id: string }[]>`
    SELECT id FROM "Action" WHERE ${Prisma.join(conditions, " AND ")} LIMIT ${MOST_CANDIDATES + 1}`;
  return found.length > MOST_CANDIDATES ? {} : { id: { in: found.map(({ id }) => id) } };
}
