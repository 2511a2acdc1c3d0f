import { z } from "zod";
import { SaysoError, validate } from "@/lib/contract/errors";
import {
  type Destination,
  type DestinationChange,
  type NewDestination,
  type Target,
  target as wholeTarget,
} from "@/lib/contract/notifications";
import { type Actor, authorizeInstall } from "../actor";
import type { Store } from "../app";
import type { Tx } from "../db/client";
import type { Destination as DestinationRow } from "../db/generated/client";
import { newId } from "../digest";
import { recordEvent } from "../events/record-event";
import { log } from "../log";
import { dropQueue, openQueue } from "./queue";
import { KEY_MISSING, storedTarget, targetOf } from "./stored-target";
import { findDestination, viewDestination } from "./view-destination";

const MOST_DESTINATIONS = 50;

/** One change at a time, with its event, and word to every server once it is committed. */
async function write(
  { db, bus }: Store,
  actor: Actor,
  type: string,
  change: (tx: Tx) => Promise<DestinationRow>,
): Promise<Destination> {
  authorizeInstall(actor);
  const destination = await db.$transaction(async (tx) => {
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('sayso.destinations'))`;
    const data = viewDestination(await change(tx));
    if (data.remindAfter !== null && data.escalateAfter !== null) {
      throw new SaysoError("invalid", "remindAfter: a second group gets one message and no reminder", {
        field: "remindAfter",
      });
    }
    await recordEvent(tx, actor, { type, data });
    return data;
  });
  bus.publish({ type: "destination", id: destination.id });
  return destination;
}

export function createDestination(store: Store, actor: Actor, body: NewDestination): Promise<Destination> {
  const { target, services = [], ...settings } = body;
  return write(store, actor, "destination.created", async (tx) => {
    if ((await tx.destination.count()) >= MOST_DESTINATIONS)
      throw new SaysoError("conflict", `There are ${MOST_DESTINATIONS} destinations, which is the limit.`);
    const id = newId("dst");
    await openQueue(tx, id);
    const data = { ...settings, id, services, kind: target.kind, target: storedTarget(store.config, target) };
    return tx.destination.create({ data });
  });
}

function changedTarget(before: Target | null, change: NonNullable<DestinationChange["target"]>): Target {
  if (!before) throw new SaysoError("conflict", KEY_MISSING);
  if (change.kind !== before.kind)
    throw new SaysoError("invalid", "target.kind: cannot be changed. Add another destination.", {
      field: "target.kind",
    });
  const target = { ...before, ...change };
  // Or an admin could read the stored password by naming a server of their own.
  if (before.kind === "mail" && change.kind === "mail") {
    const moved = (["host", "port", "security", "user"] as const).some(
      (field) => change[field] !== undefined && change[field] !== before[field],
    );
    if (moved) Object.assign(target, { password: change.password });
  }
  return validate(z.object({ target: wholeTarget }), { target }).target;
}

export function changeDestination(
  store: Store,
  actor: Actor,
  id: string,
  { version, target, ...settings }: DestinationChange,
): Promise<Destination> {
  return write(store, actor, "destination.changed", async (tx) => {
    const before = await findDestination(tx, id);
    if (version !== undefined && version !== before.version)
      throw new SaysoError("conflict", "This destination was changed since you opened it. Open it again.");
    return tx.destination.update({
      where: { id },
      data: {
        ...settings,
        version: { increment: 1 },
        target: target && storedTarget(store.config, changedTarget(targetOf(store.config, before), target)),
      },
    });
  });
}

export async function deleteDestination(store: Store, actor: Actor, id: string): Promise<Destination> {
  const deleted = await write(store, actor, "destination.deleted", async (tx) => {
    await findDestination(tx, id);
    return tx.destination.delete({ where: { id } });
  });
  // Apart, since it locks every queue: an Ask that waited for the row while holding a queue would deadlock with it.
  await store.db
    .$transaction((tx) => dropQueue(tx, id))
    .catch((error: unknown) => log.warn({ err: error, destinationId: id }, "An unused queue was left behind."));
  return deleted;
}
