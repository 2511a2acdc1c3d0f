import { randomUUID } from "node:crypto";
import type { Delivery } from "@/lib/contract/notifications";
import { type Actor, authorizeInstall } from "../actor";
import type { Store } from "../app";
import { SendFailure } from "./message";
import { sendMessage } from "./send-message";
import { findDestination } from "./view-destination";

/** One try, at once, also to a destination that is switched off. A failure is in the reply, and is no error. */
export async function sendTest({ db, config }: Store, actor: Actor, destinationId: string): Promise<Delivery> {
  authorizeInstall(actor);
  const destination = await findDestination(db, destinationId);
  const [id, event, dueAt] = [randomUUID(), "test", new Date()] as const;
  const result = await sendMessage(config, destination, { id, event, at: dueAt });
  const outcome =
    result instanceof SendFailure
      ? ({ state: "failed", error: result.message } as const)
      : ({ state: "sent", error: result.warning ?? null } as const);
  const [at, shared] = [new Date(), { id, event, attempts: 1, ...outcome }];
  // It may have been deleted meanwhile.
  const { name } = await findDestination(db, destinationId);
  await db.delivery.createMany({ data: { ...shared, destinationId, dueAt, at } });
  return { ...shared, destination: { id: destinationId, name }, action: null, at: at.toISOString() };
}
