import { SaysoError } from "@/lib/contract/errors";
import type { MemoryItem, MemoryRecord } from "@/lib/contract/memory";
import { describeCall } from "@/lib/domain/wording";
import { callOf } from "../actions/action-row";
import { type Actor, authorize, serviceScope } from "../actor";
import type { Store } from "../app";
import type { Tx } from "../db/client";
import { type ItemRow, ruleOf, visibleTo } from "./stored-item";

const ALLOWED_SHOWN = 20;

export async function viewItems(db: Tx, rows: ItemRow[]): Promise<MemoryItem[]> {
  const uses = await db.memoryUse.groupBy({
    by: ["itemId"],
    where: { itemId: { in: rows.map(({ id }) => id) } },
    _sum: { count: true },
    _max: { lastAt: true },
  });
  return rows.map((row) => {
    const { id, persona, version, text, service, tool, note, actionId, owner, expiresAt, revokedAt, revokedBy } = row;
    const [rule, used] = [row.kind === "rule" ? ruleOf(row) : null, uses.find(({ itemId }) => itemId === id)];
    return {
      id,
      persona,
      version,
      kind: row.kind as MemoryItem["kind"],
      status: revokedAt ? "revoked" : expiresAt && expiresAt <= new Date() ? "expired" : "active",
      text,
      effect: row.effect as MemoryItem["effect"],
      service,
      tool,
      bounds: rule?.bounds ?? [],
      otherArguments: rule?.otherArguments ?? false,
      pinned: rule?.pin !== undefined,
      note,
      actionId,
      owner,
      uses: used?._sum.count ?? 0,
      lastUsedAt: used?._max.lastAt?.toISOString() ?? null,
      createdAt: row.createdAt.toISOString(),
      expiresAt: expiresAt?.toISOString() ?? null,
      revokedAt: revokedAt?.toISOString() ?? null,
      revokedBy,
    };
  });
}

export async function viewRecord(db: Tx, actor: Actor, row: ItemRow): Promise<MemoryRecord> {
  const [item] = (await viewItems(db, [row])) as [MemoryItem];
  if (row.kind !== "rule") return { ...item, allowedCount: 0, allowed: [] };
  const where = { ruleId: row.id, ...serviceScope(actor) };
  const allowed = await db.action.findMany({
    where,
    select: { id: true, tool: true, args: true, createdAt: true },
    orderBy: { seq: "desc" },
    take: ALLOWED_SHOWN,
  });
  return {
    ...item,
    allowedCount: await db.action.count({ where }),
    allowed: allowed.map((action) => ({
      id: action.id,
      text: describeCall(callOf(action)),
      at: action.createdAt.toISOString(),
    })),
  };
}

export async function findItem(tx: Tx, actor: Actor, persona: string, id: string): Promise<ItemRow> {
  const row = await tx.memoryItem.findFirst({ where: { id, persona, ...visibleTo(actor) } });
  if (!row) throw new SaysoError("not_found", "This persona has no such memory item.");
  return row;
}

export async function getMemory({ db }: Store, actor: Actor, persona: string, id: string): Promise<MemoryRecord> {
  authorize(actor, "administer", { persona });
  return viewRecord(db, actor, await findItem(db, actor, persona, id));
}
