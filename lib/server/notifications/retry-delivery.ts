import { SaysoError } from "@/lib/contract/errors";
import type { Delivery } from "@/lib/contract/notifications";
import { type Actor, authorizeInstall } from "../actor";
import type { App } from "../app";
import { databaseNow } from "../db/client";
import { findDelivery } from "./list-deliveries";
import { addJobs } from "./queue";
import { findDestination } from "./view-destination";

/** Queues a failed delivery again, with all its tries ahead of it. */
export async function retryDelivery(app: App, actor: Actor, id: string): Promise<Delivery> {
  authorizeInstall(actor);
  const delivery = await app.db.$transaction(async (tx) => {
    const found = await findDelivery(tx, id);
    if (!found) throw new SaysoError("not_found", "There is no such delivery.");
    if (!(await findDestination(tx, found.destination.id)).enabled)
      throw new SaysoError("conflict", `${found.destination.name} is switched off. Switch it on first.`);
    const dueAt = await databaseNow(tx);
    const again = { state: "queued", attempts: 0, error: null } as const;
    const queued = await tx.delivery.updateManyAndReturn({
      where: { id, state: "failed", actionId: found.action?.id ?? "" },
      data: { ...again, dueAt, at: dueAt },
    });
    if (queued.length === 0) throw new SaysoError("conflict", "Only a failed message about an Ask can be sent again.");
    await addJobs(tx, queued);
    return { ...found, ...again, at: dueAt.toISOString() };
  });
  app.notifier.wake();
  return delivery;
}
