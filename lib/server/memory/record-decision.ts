import type { RememberChoice } from "@/lib/contract/memory";
import type { ActionRow } from "../actions/action-row";
import type { Actor } from "../actor";
import type { Tx } from "../db/client";
import { newId } from "../digest";

/** Stores a decided action as a precedent, and as a rule if the reviewer asked for one. */
export async function recordDecision(
  tx: Tx,
  actor: Actor,
  action: ActionRow,
  remember: RememberChoice | undefined,
): Promise<void> {
  const { persona, service, tool, digest, runId } = action;
  const text = `${actor.name} ${action.status} this ${tool}.${action.note ? ` Note: ${action.note}` : ""}`;
  const shared = {
    persona,
    service,
    tool,
    digest,
    runId,
    text,
    actionId: action.id,
    ownerId: actor.id,
    owner: actor.name,
  };
  await tx.memoryItem.create({ data: { ...shared, id: newId("mem"), kind: "precedent", effect: action.decision } });
  if (remember && action.decision === "approve")
    await tx.memoryItem.create({ data: { ...shared, id: newId("mem"), kind: "rule", effect: "allow" } });
}
