import type { Db } from "../db/client";

/** Another server on the same database follows an activation within this time. */
const FRESH_MS = 2_000;
const cache = new WeakMap<Db, { heads: string | undefined; until: number }>();

/** The heads to send with each snapshot, without a query for each. */
export async function activeHeads(db: Db): Promise<string | undefined> {
  const cached = cache.get(db);
  if (cached && Date.now() < cached.until) return cached.heads;
  const heads = (await db.siteModel.findFirst({ where: { active: true }, select: { heads: true } }))?.heads;
  cache.set(db, { heads, until: Date.now() + FRESH_MS });
  return heads;
}

export function forgetActiveHeads(db: Db): void {
  cache.delete(db);
}
