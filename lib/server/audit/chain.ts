import type { Tx } from "../db/client";
import type { Event } from "../db/generated/client";
import { sha256 } from "../digest";

/** A place in the chain. */
export interface Link {
  position: number;
  hash: string;
}

export const CHAIN_START: Link = { position: 0, hash: "0".repeat(64) };
export const HEAD_SETTING = "audit-head";

/** An event as it is exported and hashed. */
export function eventFields({
  id,
  at,
  type,
  actorId,
  actor,
  service,
  actionId,
  data,
}: Event): Record<string, string | null> {
  return { id: String(id), at: at.toISOString(), type, actorId, actor, service, actionId, data };
}

export function linkAfter(previous: Link, event: Event): Link {
  const position = previous.position + 1;
  return { position, hash: sha256(JSON.stringify([previous.hash, position, ...Object.values(eventFields(event))])) };
}

/** Kept apart from the events, so that removing the newest ones shows. */
export async function chainHead(tx: Tx): Promise<Link> {
  const head = await tx.setting.findUnique({ where: { name: HEAD_SETTING } });
  return head ? (JSON.parse(head.value) as Link) : CHAIN_START;
}

const PAGE = 1_000;

/** The sealed events up to `head`, in order, a page at a time. */
export async function* chainPages(db: Tx, head: Link): AsyncGenerator<Event[]> {
  for (let after = 0n; ; ) {
    const page = await db.event.findMany({
      where: { position: { gt: after, lte: head.position } },
      orderBy: { position: "asc" },
      take: PAGE,
    });
    const last = page.at(-1)?.position;
    if (last == null) return;
    yield page;
    after = last;
  }
}
