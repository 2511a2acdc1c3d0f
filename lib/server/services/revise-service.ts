import { SaysoError } from "@/lib/contract/errors";
import type { ServiceSettings } from "@/lib/contract/services";
import { type Actor, authorize } from "../actor";
import type { Store } from "../app";
import type { Tx } from "../db/client";
import type { Service as ServiceRow } from "../db/generated/client";
import { sha256 } from "../digest";
import { recordEvent } from "../events/record-event";
import { settingsOf } from "./load-service";

export interface Revision {
  settings: ServiceSettings;
  ontology: string;
}

export async function lockService(tx: Tx, name: string): Promise<void> {
  await tx.$executeRaw`SELECT 1 FROM "Service" WHERE name = ${name} FOR NO KEY UPDATE`;
}

/** The one way to change a service: it makes a new version, and creates the service if need be. */
export async function reviseService(
  store: Store,
  actor: Actor,
  name: string,
  expectedVersion: number | undefined,
  revise: (current: Revision) => Revision,
): Promise<ServiceRow> {
  authorize(actor, "administer", { service: name });
  const revised = await store.db.$transaction(async (tx) => {
    await tx.service.createMany({ data: { name }, skipDuplicates: true });
    await lockService(tx, name);
    const row = await tx.service.findUniqueOrThrow({ where: { name } });
    if (expectedVersion !== undefined && expectedVersion !== row.version) {
      throw new SaysoError(
        "conflict",
        `version: ${name} is at version ${row.version}, not ${expectedVersion}. Load it again, then save.`,
      );
    }
    const current = { settings: settingsOf(row.settings), ontology: row.ontology };
    const next = revise(current);
    const version = row.version + 1;
    const first = row.version === 1 ? [{ ...current, service: name, version: 1, by: "Sayso", at: row.createdAt }] : [];
    await tx.serviceVersion.createMany({ data: [...first, { ...next, service: name, version, by: actor.name }] });
    await recordEvent(tx, actor, {
      type: "service.changed",
      service: name,
      data: { version, settings: next.settings, ontologyDigest: sha256(next.ontology) },
    });
    return tx.service.update({ where: { name }, data: { ...next, version } });
  });
  store.bus.publish({ type: "service", id: name, service: name });
  return revised;
}
