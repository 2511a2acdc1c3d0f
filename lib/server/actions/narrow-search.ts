import type { Db } from "../db/client";
import { Prisma } from "../db/generated/client";

/** A piece that none of this many latest actions holds counts as rare. */
const SAMPLE = 100;
const MOST_CANDIDATES = 1_000;

/**
 * The few actions that a search can match, found by its rare pieces alone. Asked about all of `ticket-4412`, the
 * trigram index would read through its list of every action that holds `ticket`.
 */
export async function narrowSearch(db: Db, words: string[]): Promise<Prisma.ActionWhereInput> {
  const pieces = words.flatMap((word) => word.match(/[\p{L}\p{N}]{3,}/gu) ?? []);
  if (pieces.length < 2) return {};
  const rare = await db.$queryRaw<{ piece: string }[]>`
    SELECT piece FROM unnest(${pieces}::text[]) piece WHERE NOT EXISTS (
      SELECT FROM (SELECT search FROM "Action" ORDER BY seq DESC LIMIT ${SAMPLE}) latest WHERE strpos(search, piece) > 0)`;
  if (rare.length === 0 || rare.length === pieces.length) return {};
  const conditions = rare.map(({ piece }) => Prisma.sql`search LIKE ${`%${piece}%`}`);
  const found = await db.$queryRaw<{ id: string }[]>`
    SELECT id FROM "Action" WHERE ${Prisma.join(conditions, " AND ")} LIMIT ${MOST_CANDIDATES + 1}`;
  return found.length > MOST_CANDIDATES ? {} : { id: { in: found.map(({ id }) => id) } };
}
