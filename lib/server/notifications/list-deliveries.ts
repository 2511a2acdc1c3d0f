import type { Delivery, DeliveryPage, DeliveryQuery } from "@/lib/contract/notifications";
import { type Actor, authorizeInstall } from "../actor";
import type { Store } from "../app";
import type { Tx } from "../db/client";
import type { Prisma } from "../db/generated/client";

const PAGE_SIZE = 25;

async function findDeliveries(tx: Tx, where: Prisma.DeliveryWhereInput, take: number): Promise<Delivery[]> {
  const rows = await tx.delivery.findMany({
    where,
    take,
    orderBy: [{ at: "desc" }, { id: "desc" }],
    include: { destination: { select: { id: true, name: true } } },
  });
  const actions = await tx.action.findMany({
    where: { id: { in: rows.flatMap(({ actionId }) => actionId ?? []) } },
    select: { id: true, service: true, tool: true },
  });
  return rows.map(({ id, destination, actionId, event, state, at, attempts, error }) => ({
    id,
    destination,
    action: actions.find((action) => action.id === actionId) ?? null,
    event: event as Delivery["event"],
    state: state as Delivery["state"],
    at: at.toISOString(),
    attempts,
    error,
  }));
}

export async function findDelivery(tx: Tx, id: string): Promise<Delivery | undefined> {
  return (await findDeliveries(tx, { id }, 1))[0];
}

/** The latest first. A reminder or an escalation shows once it is due. */
export async function listDeliveries(store: Store, actor: Actor, query: DeliveryQuery): Promise<DeliveryPage> {
  authorizeInstall(actor);
  const [time, id] = query.cursor?.split("_") ?? [];
  const at = time ? new Date(Number(time)) : new Date();
  const where = {
    OR: [{ at: { lt: at } }, { at, id: { lt: id } }],
    error: query.problems ? { not: null } : undefined,
  };
  const found = await findDeliveries(store.db, where, PAGE_SIZE + 1);
  const last = found.length > PAGE_SIZE ? found[PAGE_SIZE - 1] : undefined;
  return { items: found.slice(0, PAGE_SIZE), next: last ? `${Date.parse(last.at)}_${last.id}` : null };
}
