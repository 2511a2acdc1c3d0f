import type { MemoryDraft, MemoryRecord } from "@/lib/contract/memory";
import type { Actor } from "../actor";
import type { Store } from "../app";
import type { Tx } from "../db/client";
import { recordEvent } from "../events/record-event";
import { authorizeItem, readDraft } from "./read-draft";
import { revisePersona } from "./revise-persona";
import { type ItemRow, type NewItem, newItem } from "./stored-item";
import { viewRecord } from "./view-item";

export function recordItemEvent(tx: Tx, actor: Actor, verb: string, row: ItemRow): Promise<void> {
  const { id, persona, kind, effect, version } = row;
  const data = { id, persona, kind, effect, version };
  return recordEvent(tx, actor, { type: `memory.${verb}`, service: row.service ?? undefined, data });
}

export async function insertItem(tx: Tx, actor: Actor, data: NewItem): Promise<ItemRow> {
  const row = await tx.memoryItem.create({ data });
  await recordItemEvent(tx, actor, "added", row);
  return row;
}

export async function addMemory(
  store: Store,
  actor: Actor,
  persona: string,
  draft: MemoryDraft,
): Promise<MemoryRecord> {
  authorizeItem(actor, persona, draft.service);
  const content = readDraft(draft);
  const row = await revisePersona(store, persona, (tx, version) =>
    insertItem(tx, actor, newItem(actor, persona, version, content)),
  );
  return viewRecord(store.db, actor, row);
}
