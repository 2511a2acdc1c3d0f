import type { ApiKey } from "@/lib/contract/people";
import type { Role } from "@/lib/domain/roles";
import { type Actor, authorizeInstall } from "../actor";
import type { Store } from "../app";
import type { ApiKey as KeyRow } from "../db/generated/client";

export function viewKey(row: KeyRow): ApiKey {
  const { id, name, hint, services, personas, persona, revokedAt, previousExpiresAt } = row;
  const inGrace = !revokedAt && previousExpiresAt && previousExpiresAt > new Date();
  return {
    id,
    name,
    role: row.role as Role,
    hint,
    services,
    personas,
    persona,
    createdAt: row.createdAt.toISOString(),
    revokedAt: revokedAt?.toISOString() ?? null,
    graceUntil: inGrace ? previousExpiresAt.toISOString() : null,
  };
}

/** Live keys first, and the newest first among them. */
export async function listKeys({ db }: Store, actor: Actor): Promise<{ items: ApiKey[] }> {
  authorizeInstall(actor);
  const rows = await db.apiKey.findMany({
    orderBy: [{ revokedAt: { sort: "desc", nulls: "first" } }, { createdAt: "desc" }],
  });
  return { items: rows.map(viewKey) };
}
