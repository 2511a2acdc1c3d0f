import type { Store } from "../app";
import type { Tx } from "../db/client";

/** Raises the persona's version, and holds its row until the commit so that versions are committed in order. */
export async function nextVersion(tx: Tx, name: string): Promise<number> {
  const [{ version }] = await tx.$queryRaw<[{ version: number }]>`
    INSERT INTO "Persona" (name, version) VALUES (${name}, 1)
    ON CONFLICT (name) DO UPDATE SET version = "Persona".version + 1 RETURNING version`;
  return version;
}

/** The one way to change memory outside a decision. Each item that `revise` writes must carry the version. */
export async function revisePersona<Result>(
  store: Store,
  name: string,
  revise: (tx: Tx, version: number) => Promise<Result>,
): Promise<Result> {
  const result = await store.db.$transaction(async (tx) => revise(tx, await nextVersion(tx, name)));
  store.bus.publish({ type: "memory", id: name });
  return result;
}
