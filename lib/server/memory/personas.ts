import type { Page, Persona } from "@/lib/contract/memory";
import type { PresetName } from "@/lib/domain/memory/presets";
import { type Actor, authorize } from "../actor";
import type { Store } from "../app";
import type { Tx } from "../db/client";
import { recordEvent } from "../events/record-event";
import { presetNamed } from "./load-persona";
import { authorizeItem } from "./read-draft";
import { revisePersona } from "./revise-persona";
import { inForce, visibleTo } from "./stored-item";

async function viewPersonas(db: Tx, actor: Actor, names: string[]): Promise<Persona[]> {
  const name = names.length > 0 ? { in: names } : undefined;
  const rows = await db.persona.findMany({ where: { name }, orderBy: { name: "asc" } });
  const counts = await db.memoryItem.groupBy({
    by: ["persona", "kind"],
    where: { persona: name, AND: [inForce(new Date()), visibleTo(actor)] },
    _count: true,
  });
  const byKind = new Map(counts.map(({ persona, kind, _count }) => [`${kind} ${persona}`, _count]));
  return rows.map((row) => {
    const count = (kind: string): number => byKind.get(`${kind} ${row.name}`) ?? 0;
    const preset = presetNamed(row.preset);
    return { name: row.name, preset, rules: count("rule"), notes: count("note"), precedents: count("precedent") };
  });
}

export async function listPersonas({ db }: Store, actor: Actor): Promise<Page<Persona>> {
  authorize(actor, "administer");
  return { items: await viewPersonas(db, actor, actor.personas), next: null };
}

export async function getPersona({ db }: Store, actor: Actor, name: string): Promise<Persona> {
  authorize(actor, "administer", { persona: name });
  await db.persona.createMany({ data: { name }, skipDuplicates: true });
  const [persona] = (await viewPersonas(db, actor, [name])) as [Persona];
  return persona;
}

/** A preset applies to every service. */
export async function setPreset(tx: Tx, actor: Actor, name: string, preset: PresetName): Promise<void> {
  const { count } = await tx.persona.updateMany({ where: { name, preset: { not: preset } }, data: { preset } });
  if (count === 0) return;
  authorizeItem(actor, name, null);
  await recordEvent(tx, actor, { type: "persona.changed", data: { persona: name, preset } });
}

export async function changePersona(store: Store, actor: Actor, name: string, preset?: PresetName): Promise<Persona> {
  authorize(actor, "administer", { persona: name });
  await revisePersona(store, name, async (tx) => preset && setPreset(tx, actor, name, preset));
  return getPersona(store, actor, name);
}
