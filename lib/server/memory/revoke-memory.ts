import { SaysoError } from "@/lib/contract/errors";
import type { MemoryRecord } from "@/lib/contract/memory";
import { may } from "@/lib/domain/roles";
import { findAction } from "../actions/action-row";
import { type Actor, authorize } from "../actor";
import type { Store } from "../app";
import type { Tx } from "../db/client";
import { recordItemEvent } from "./add-memory";
import { authorizeItem } from "./read-draft";
import { revisePersona } from "./revise-persona";
import type { ItemRow } from "./stored-item";
import { forgetApprovals } from "./suggestions";
import { findItem, viewRecord } from "./view-item";

async function revoke(tx: Tx, actor: Actor, row: ItemRow, version: number): Promise<ItemRow> {
  if (row.revokedAt) return row;
  const data = { version, revokedAt: new Date(), revokedBy: actor.name };
  const revoked = await tx.memoryItem.update({ where: { id: row.id }, data });
  await recordItemEvent(tx, actor, "revoked", revoked);
  // Or the rule would be suggested again at once.
  if (row.effect === "allow") await forgetApprovals(tx, row);
  return revoked;
}

/** It applies to the next action on every server. The reply lists what the item allowed. */
export async function revokeMemory(store: Store, actor: Actor, persona: string, id: string): Promise<MemoryRecord> {
  authorize(actor, "administer", { persona });
  const revoked = await revisePersona(store, persona, async (tx, version) => {
    const row = await findItem(tx, actor, persona, id);
    authorizeItem(actor, persona, row.service);
    return revoke(tx, actor, row, version);
  });
  return viewRecord(store.db, actor, revoked);
}

export function mayWithdraw(actor: Actor, denial: ItemRow): boolean {
  return may(actor.role, "administer") || (may(actor.role, "review") && denial.ownerId === actor.id);
}

/** The action stays denied, but no longer holds back later ones. A rule that the denial saved goes with it. */
export async function withdrawDenial(store: Store, actor: Actor, actionId: string): Promise<MemoryRecord> {
  const { persona } = await findAction(store.db, actor, "review", actionId);
  const withdrawn = await revisePersona(store, persona, async (tx, version) => {
    const rows = await tx.memoryItem.findMany({ where: { actionId } });
    const denial = rows.find(({ effect }) => effect === "deny");
    if (!denial) throw new SaysoError("conflict", "This action was not denied.");
    if (!mayWithdraw(actor, denial))
      throw new SaysoError("forbidden", `Only ${denial.owner}, who denied it, or an admin can withdraw this denial.`);
    for (const rule of rows.filter(({ kind, ownerId }) => kind === "rule" && ownerId === denial.ownerId))
      await revoke(tx, actor, rule, version);
    return revoke(tx, actor, denial, version);
  });
  return viewRecord(store.db, actor, withdrawn);
}
