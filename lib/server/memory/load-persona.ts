import { LRUCache } from "lru-cache";
import { PRESET_NAMES, PRESETS, type Preset, type PresetName } from "@/lib/domain/memory/presets";
import type { Rule, Subject } from "@/lib/domain/memory/rule";
import { RuleIndex } from "@/lib/domain/memory/rule-index";
import { type Sentence, SentenceIndex } from "@/lib/domain/memory/sentence-index";
import { shorten } from "@/lib/domain/wording";
import type { Tx } from "../db/client";
import { type ItemRow, ruleOf } from "./stored-item";

export interface HeldRule extends Rule {
  id: string;
  text: string;
  owner: string;
  note: string | null;
  expiresAt: number;
}

export interface PersonaHead {
  version: number;
  preset: string;
  createdAt: Date;
}

const NOTE_FOR_GUARD = 300;
/** A denial was about one call. What should hold for longer is a rule or a note. */
const DENIAL_READ_MS = 30 * 24 * 3600 * 1000;

export function presetNamed(name: string): PresetName {
  return PRESET_NAMES.find((each) => each === name) ?? "cautious";
}

/** An unreadable restriction asks about all that it might have covered. An unreadable allow rule covers nothing. */
function heldRule(row: ItemRow, expiresAt: number): HeldRule | null {
  const { id, text, owner, note, service, tool } = row;
  const rule = ruleOf(row);
  if (rule) return { ...rule, id, text, owner, note, expiresAt };
  if (row.effect === "allow") return null;
  const unread = { effect: "ask" as const, service, tool, bounds: [], otherArguments: true };
  return { ...unread, id, text: `This restriction cannot be read: ${text}`, owner, note, expiresAt };
}

/** One server's copy of what routing reads of a persona. */
export class HeldPersona {
  version = 0;
  preset: Preset = PRESETS.balanced;
  readonly rules = new RuleIndex<HeldRule>();
  readonly sentences = new SentenceIndex();
  private readonly removers = new Map<string, () => void>();

  rulesFor(subject: Subject, now: Date): HeldRule[] {
    const time = now.getTime();
    return this.rules.candidates(subject).filter(({ expiresAt }) => expiresAt > time);
  }

  /** Two requests may fetch changes at once, and the one that returns later may hold the older rows. */
  catchUp(changed: ItemRow[], version: number): void {
    const before = this.version;
    for (const row of changed) if (row.version > before) this.replace(row);
    this.version = changed.reduce((most, row) => Math.max(most, row.version), Math.max(before, version));
  }

  private replace(row: ItemRow): void {
    this.removers.get(row.id)?.();
    this.removers.delete(row.id);
    if (row.revokedAt) return;
    const expiresAt = row.expiresAt?.getTime() ?? Number.POSITIVE_INFINITY;
    const rule = row.kind === "rule" && heldRule(row, expiresAt);
    if (rule) {
      this.rules.add(rule);
      this.removers.set(row.id, () => this.rules.remove(rule));
    } else if (row.kind === "note" || (row.kind === "precedent" && row.effect === "deny")) {
      const text = row.note ? `${row.text} Note: ${shorten(row.note, NOTE_FOR_GUARD)}` : row.text;
      const readUntil = row.kind === "note" ? expiresAt : Math.min(expiresAt, row.createdAt.getTime() + DENIAL_READ_MS);
      const sentence: Sentence = { text, service: row.service, tool: row.tool, expiresAt: readUntil };
      this.sentences.add(sentence);
      this.removers.set(row.id, () => this.sentences.remove(sentence));
    }
  }
}

const held = new LRUCache<string, HeldPersona>({ max: 1_000, memoMethod: () => new HeldPersona() });

/** Brings this server's copy up to a version that was just read, by fetching only what changed. */
export async function personaAt(tx: Tx, name: string, head: PersonaHead): Promise<HeldPersona> {
  const persona = held.memo(`${head.createdAt.getTime()} ${name}`);
  if (persona.version < head.version) {
    const where = { persona: name, version: { gt: persona.version } };
    persona.catchUp(await tx.memoryItem.findMany({ where, orderBy: { seq: "asc" } }), head.version);
  }
  persona.preset = PRESETS[presetNamed(head.preset)];
  return persona;
}

/** The persona as it stands, created if it is new. Its version is always read, so a revocation applies at once. */
export async function loadPersona(tx: Tx, name: string): Promise<HeldPersona> {
  const [head] = await tx.$queryRaw<PersonaHead[]>`-- prepared
    SELECT version, preset, "createdAt" FROM "Persona" WHERE name = ${name}`;
  if (head) return personaAt(tx, name, head);
  await tx.persona.createMany({ data: { name }, skipDuplicates: true });
  return loadPersona(tx, name);
}
