import type { Store } from "../app";
import type { Tx } from "../db/client";
import { chainHead, HEAD_SETTING, linkAfter } from "./chain";

const BATCH = 1_000;

async function sealBatch(tx: Tx): Promise<number> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('sayso.audit'))`;
  const events = await tx.event.findMany({ where: { position: null }, orderBy: { id: "asc" }, take: BATCH });
  let head = await chainHead(tx);
  const links = events.map((event) => {
    head = linkAfter(head, event);
    return head;
  });
  await tx.$executeRaw`
    UPDATE "Event" SET position = link.position, hash = link.hash
    FROM unnest(${events.map(({ id }) => String(id))}::bigint[], ${links.map(({ position }) => position)}::bigint[], ${links.map(({ hash }) => hash)}::text[]) AS link (id, position, hash)
    WHERE "Event".id = link.id`;
  const value = JSON.stringify(head);
  await tx.setting.upsert({ where: { name: HEAD_SETTING }, create: { name: HEAD_SETTING, value }, update: { value } });
  return events.length;
}

/** Chains committed events. Chaining each in its own transaction would make every write on every server queue for one lock. */
export async function sealEvents({ db }: Store): Promise<void> {
  if (!(await db.event.findFirst({ where: { position: null }, select: { id: true } }))) return;
  while ((await db.$transaction(sealBatch)) === BATCH);
}
