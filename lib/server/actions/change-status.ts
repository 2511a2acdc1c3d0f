import { SaysoError } from "@/lib/contract/errors";
import { canBecome, type Status } from "@/lib/domain/status";
import type { Actor } from "../actor";
import type { Store } from "../app";
import type { Tx } from "../db/client";
import type { Prisma } from "../db/generated/client";
import { recordEvent } from "../events/record-event";
import { followAsk } from "../notifications/queue-deliveries";
import { ACTION_ROW, type ActionRow, verdictOf } from "./action-row";

/** The 409 for an action that has moved on, saying who moved it. */
export function alreadySettled(action: ActionRow, status = action.status): SaysoError {
  const by = status === "cancelled" ? null : action.decidedBy;
  const words: Record<string, string> = { expired: "has expired", pending: "is still waiting for a reviewer" };
  return new SaysoError(
    "conflict",
    `This action ${words[status] ?? `was already ${status}`}${by ? ` by ${by}` : ""}.`,
    { status, by },
  );
}

export function isOverdue(action: { status: string; expiresAt: Date }, now: Date): boolean {
  return action.status === "pending" && action.expiresAt <= now;
}

export function requirePending(action: ActionRow, now: Date): void {
  if (action.status !== "pending") throw alreadySettled(action);
  if (isOverdue(action, now)) throw alreadySettled(action, "expired");
}

/** The one function that changes a status. The caller holds the row's lock, and calls `announce` after the commit. */
export async function changeStatus(
  tx: Tx,
  actor: Actor,
  action: ActionRow,
  to: Status,
  now: Date,
  data: Prisma.ActionUncheckedUpdateInput = {},
): Promise<ActionRow> {
  if (!canBecome(action.status as Status, to)) throw alreadySettled(action);
  if (isOverdue(action, now) && to !== "expired") throw alreadySettled(action, "expired");
  const settledAt = action.status === "pending" ? (to === "expired" ? action.expiresAt : now) : undefined;
  const changed = await tx.action.update({
    where: { id: action.id },
    data: { ...data, status: to, settledAt },
    ...ACTION_ROW,
  });
  await recordEvent(tx, actor, {
    type: `action.${to}`,
    at: now,
    service: action.service,
    actionId: action.id,
    data: {
      from: action.status,
      digest: changed.digest,
      edited: changed.proposedArgs !== null,
      openedAt: action.openedAt,
      settledAt,
      loss: Number(changed.loss),
      p: verdictOf(changed).p,
    },
  });
  if (action.status === "pending") await followAsk(tx, changed, now);
  return changed;
}

export function announce(store: Store, action: Pick<ActionRow, "id" | "service" | "status">): void {
  store.bus.publish({ type: "action", id: action.id, service: action.service, status: action.status as Status });
}
