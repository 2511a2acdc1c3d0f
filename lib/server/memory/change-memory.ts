import { SaysoError, validate } from "@/lib/contract/errors";
import { type MemoryChange, type MemoryRecord, ruleDraft } from "@/lib/contract/memory";
import { canonicalJson } from "@/lib/domain/json";
import { maskText } from "@/lib/domain/secrets";
import { type Actor, authorize } from "../actor";
import type { Store } from "../app";
import { recordItemEvent } from "./add-memory";
import { authorizeItem, readRule } from "./read-draft";
import { revisePersona } from "./revise-persona";
import { type ItemRow, type NewItem, ruleContent, ruleOf } from "./stored-item";
import { findItem, viewRecord } from "./view-item";

const SCOPE_FIELDS = ["effect", "service", "tool", "bounds", "otherArguments"] as const;
const FIELDS: Record<string, readonly string[]> = {
  rule: [...SCOPE_FIELDS, "note"],
  note: ["text", "service"],
  precedent: ["note"],
};

/** Whoever changes what a rule covers becomes its owner. */
function rescoped(actor: Actor, row: ItemRow, change: MemoryChange): Partial<NewItem> {
  const sent = SCOPE_FIELDS.filter((field) => change[field] !== undefined);
  if (sent.length === 0) return {};
  const { pin, ...before } = ruleOf(row) ?? {
    effect: row.effect,
    service: row.service,
    tool: row.tool,
    pin: undefined,
  };
  if (!("bounds" in before) && !change.bounds)
    throw new SaysoError("invalid", "bounds: this rule cannot be read, so send its bounds anew", { field: "bounds" });
  const switchesSide = change.effect !== undefined && (change.effect === "allow") !== (row.effect === "allow");
  const draft = validate(ruleDraft, {
    kind: "rule",
    ...before,
    ...(switchesSide && { otherArguments: undefined }),
    ...Object.fromEntries(sent.map((field) => [field, change[field]])),
  });
  const rule = readRule(draft);
  const sameBounds = "bounds" in before && canonicalJson(before.bounds) === canonicalJson(rule.bounds);
  const sameCall = sameBounds && rule.service === row.service && rule.tool === row.tool;
  if (pin && !sameCall && sameBounds)
    throw new SaysoError("invalid", "bounds: this rule is pinned to one call, so change its bounds too", {
      field: "bounds",
    });
  return { ...ruleContent({ ...rule, pin: sameCall ? pin : undefined }), ownerId: actor.id, owner: actor.name };
}

function changedColumns(actor: Actor, row: ItemRow, change: MemoryChange): Partial<NewItem> {
  const { version, kind = row.kind, expiresAt, ...fields } = change;
  if (row.revokedAt) throw new SaysoError("conflict", `${row.revokedBy} revoked this item, so it cannot be changed.`);
  if (version !== undefined && version !== row.version)
    throw new SaysoError("conflict", "version: somebody has changed this item. Load it again, then save.");
  const field = kind === row.kind ? Object.keys(fields).find((name) => !FIELDS[kind]?.includes(name)) : "kind";
  if (field) {
    const open = [...(FIELDS[row.kind] ?? []), "expiresAt"].join(", ");
    throw new SaysoError("invalid", `${field}: of a ${row.kind}, only ${open} can be changed`, { field });
  }
  return {
    text: fields.text && maskText(fields.text),
    note: fields.note && maskText(fields.note),
    service: fields.service,
    expiresAt: expiresAt && new Date(expiresAt === "now" ? Date.now() : expiresAt),
    ...(kind === "rule" && rescoped(actor, row, change)),
  };
}

export async function changeMemory(
  store: Store,
  actor: Actor,
  persona: string,
  id: string,
  change: MemoryChange,
): Promise<MemoryRecord> {
  authorize(actor, "administer", { persona });
  const changed = await revisePersona(store, persona, async (tx, version) => {
    const row = await findItem(tx, actor, persona, id);
    authorizeItem(actor, persona, row.service);
    if (change.service !== undefined) authorizeItem(actor, persona, change.service);
    const data = { ...changedColumns(actor, row, change), version };
    const updated = await tx.memoryItem.update({ where: { id }, data });
    await recordItemEvent(tx, actor, "changed", updated);
    return updated;
  });
  return viewRecord(store.db, actor, changed);
}
