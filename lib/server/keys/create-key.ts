import { SaysoError } from "@/lib/contract/errors";
import type { CreatedKey, NewKey } from "@/lib/contract/people";
import { type Actor, authorizeInstall, DEFAULT_PERSONA } from "../actor";
import type { Store } from "../app";
import { newId, newSecret, sha256 } from "../digest";
import { recordEvent } from "../events/record-event";

/** A key has 256 random bits, so a fast hash is enough to store it. */
export function mintKey(): { key: string; hash: string; hint: string } {
  const key = `sayso_${newSecret()}`;
  return { key, hash: sha256(key), hint: key.slice(0, 10) };
}

/** The persona for a key's actions that name none. */
export function defaultPersona(personas: string[], persona = personas[0] ?? DEFAULT_PERSONA): string {
  if (personas.length > 0 && !personas.includes(persona))
    throw new SaysoError("invalid", "persona: must be one of the key's personas");
  return persona;
}

export async function createKey(
  store: Store,
  actor: Actor,
  { name, role, services, personas, ...rest }: NewKey,
): Promise<CreatedKey> {
  authorizeInstall(actor);
  const persona = defaultPersona(personas, rest.persona);
  const { key, ...stored } = mintKey();
  const described = { id: newId("key"), name, role, services, personas, persona };
  await store.db.$transaction(async (tx) => {
    await tx.apiKey.create({ data: { ...described, ...stored } });
    await recordEvent(tx, actor, { type: "key.created", data: described });
  });
  return { id: described.id, name, role, key };
}
