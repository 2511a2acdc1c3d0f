import { SaysoError } from "@/lib/contract/errors";
import type { ApiKey, CreatedKey, KeyChange, Rotation } from "@/lib/contract/people";
import { secondsAfter } from "@/lib/domain/status";
import { type Actor, authorizeInstall } from "../actor";
import type { Store } from "../app";
import { databaseNow } from "../db/client";
import type { ApiKey as KeyRow } from "../db/generated/client";
import { recordEvent } from "../events/record-event";
import { defaultPersona, mintKey } from "./create-key";
import { viewKey } from "./list-keys";

/** Changes a live key under its lock, and logs how it stands afterwards. */
async function reviseKey(
  { db }: Store,
  actor: Actor,
  id: string,
  event: string,
  revise: (key: KeyRow, now: Date) => Partial<KeyRow>,
): Promise<ApiKey> {
  authorizeInstall(actor);
  return db.$transaction(async (tx) => {
    await tx.$executeRaw`SELECT 1 FROM "ApiKey" WHERE id = ${id} FOR UPDATE`;
    const row = await tx.apiKey.findUnique({ where: { id } });
    if (!row) throw new SaysoError("not_found", "There is no such key.");
    if (row.revokedAt) throw new SaysoError("conflict", "This key has been revoked.");
    const key = viewKey(await tx.apiKey.update({ where: { id }, data: revise(row, await databaseNow(tx)) }));
    const { hint: _, ...data } = key;
    await recordEvent(tx, actor, { type: event, data });
    return key;
  });
}

export function changeKey(store: Store, actor: Actor, id: string, change: KeyChange): Promise<ApiKey> {
  return reviseKey(store, actor, id, "key.changed", (key) => {
    const personas = change.personas ?? key.personas;
    const kept = personas.length === 0 || personas.includes(key.persona) ? key.persona : undefined;
    return { services: change.services, personas, persona: defaultPersona(personas, change.persona ?? kept) };
  });
}

/** The id stays, so the agent keeps its runs, its waiting Asks and its budget. Only one old secret is ever in grace. */
export async function rotateKey(
  store: Store,
  actor: Actor,
  id: string,
  { graceSeconds }: Rotation,
): Promise<CreatedKey> {
  const { key, ...stored } = mintKey();
  const { name, role } = await reviseKey(store, actor, id, "key.rotated", ({ hash }, now) => ({
    ...stored,
    previousHash: graceSeconds > 0 ? hash : null,
    previousExpiresAt: graceSeconds > 0 ? secondsAfter(now, graceSeconds) : null,
  }));
  return { id, name, role, key };
}

export function revokeKey(store: Store, actor: Actor, id: string): Promise<ApiKey> {
  return reviseKey(store, actor, id, "key.revoked", (_, now) => ({ revokedAt: now }));
}
