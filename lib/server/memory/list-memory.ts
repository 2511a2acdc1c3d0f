import type { MemoryFilter, MemoryItem, Page } from "@/lib/contract/memory";
import { type Actor, authorize } from "../actor";
import type { Store } from "../app";
import { inForce, visibleTo } from "./stored-item";
import { viewItems } from "./view-item";

/** Newest first. */
export async function listMemory(
  { db }: Store,
  actor: Actor,
  persona: string,
  { kind, status, service, q, cursor, limit }: MemoryFilter,
): Promise<Page<MemoryItem>> {
  authorize(actor, "administer", { persona });
  await db.persona.createMany({ data: { name: persona }, skipDuplicates: true });
  const now = new Date();
  const byStatus = {
    active: inForce(now),
    expired: { revokedAt: null, expiresAt: { lte: now } },
    revoked: { revokedAt: { not: null } },
  };
  // Prisma passes LIKE's wildcards through.
  const sought = q && ({ contains: q.replace(/[\\%_]/g, "\\$&"), mode: "insensitive" } as const);
  const rows = await db.memoryItem.findMany({
    where: {
      persona,
      kind,
      service,
      seq: cursor ? { lt: BigInt(cursor) } : undefined,
      AND: [
        visibleTo(actor),
        status ? byStatus[status] : { revokedAt: null },
        sought ? { OR: [{ id: q }, { text: sought }, { note: sought }, { owner: sought }] } : {},
      ],
    },
    orderBy: { seq: "desc" },
    take: limit + 1,
  });
  const page = rows.slice(0, limit);
  return { items: await viewItems(db, page), next: rows.length > limit ? `${page.at(-1)?.seq}` : null };
}
