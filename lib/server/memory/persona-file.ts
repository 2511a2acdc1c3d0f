import type { ImportResult, MemoryDraft, PersonaFile } from "@/lib/contract/memory";
import { type Actor, authorize } from "../actor";
import type { Store } from "../app";
import { recordEvent } from "../events/record-event";
import { getPersona, setPreset } from "./personas";
import { authorizeItem, readDraft } from "./read-draft";
import { revisePersona } from "./revise-persona";
import { type Content, type ItemRow, inForce, newItem, ruleOf, visibleTo } from "./stored-item";

const RULES_AND_NOTES = { kind: { in: ["rule", "note"] } };

/** A pinned rule stays behind: its digest could be used to guess the secret, and without it the rule is wider. */
function draftOf(row: ItemRow): MemoryDraft | null {
  const expiresAt = row.expiresAt?.toISOString() ?? null;
  if (row.kind === "note") return { kind: "note", text: row.text, service: row.service, expiresAt };
  const rule = ruleOf(row);
  return rule && !rule.pin ? { kind: "rule", ...rule, expiresAt } : null;
}

/** The preset, rules and notes in force. Precedents belong to their actions, and stay. */
export async function exportPersona(store: Store, actor: Actor, persona: string): Promise<PersonaFile> {
  const { preset } = await getPersona(store, actor, persona);
  const rows = await store.db.memoryItem.findMany({
    where: { persona, ...RULES_AND_NOTES, AND: [inForce(new Date()), visibleTo(actor)] },
    orderBy: { seq: "asc" },
  });
  const items = rows.map(draftOf).filter((draft) => draft !== null);
  return { preset, leftOut: rows.length - items.length, items };
}

function identity({ kind, effect, service, tool, digest, text, body }: Content): string {
  return JSON.stringify([kind, effect, service, tool, digest, kind === "note" ? text : body]);
}

/** Adds all of a file's items or none. Those that the persona already has are skipped. */
export async function importPersona(
  store: Store,
  actor: Actor,
  persona: string,
  file: PersonaFile,
): Promise<ImportResult> {
  authorize(actor, "administer", { persona });
  const contents = file.items.map((draft, index) => {
    authorizeItem(actor, persona, draft.service);
    return readDraft(draft, `items[${index}].`);
  });
  return revisePersona(store, persona, async (tx, version) => {
    const existing = await tx.memoryItem.findMany({ where: { persona, ...RULES_AND_NOTES, ...inForce(new Date()) } });
    const known = new Set(existing.map(identity));
    const fresh = contents.filter((content) => !known.has(identity(content)) && known.add(identity(content)));
    await tx.memoryItem.createMany({ data: fresh.map((content) => newItem(actor, persona, version, content)) });
    if (file.preset) await setPreset(tx, actor, persona, file.preset);
    const result = { added: fresh.length, skipped: contents.length - fresh.length };
    await recordEvent(tx, actor, { type: "memory.imported", data: { persona, version, ...result } });
    return result;
  });
}
