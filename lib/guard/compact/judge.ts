import { canonicalJson } from "@/lib/domain/json";
import { isTrigger, qOf, type Scores, type Trigger } from "@/lib/domain/scores";
import type { Snapshot } from "@/lib/domain/snapshot";
import { withoutClaims } from "./claims";
import { type Evidence, isDrastic, readEvidence } from "./evidence/action";
import { readNote } from "./evidence/memory";
import { actionInput, inDetail, noteInput } from "./inputs";
import { sigmoid, softmax } from "./layers";
import { denialEffects, type NoteEffect, notesOf, withMemory } from "./memory-effect";
import type { Model } from "./model";
import { blend, type Reading, sketch } from "./networks";
import { type SiteHeads, withSiteHeads } from "./site-heads";

export interface Judgement extends Reading {
  /** Before memory. */
  base: Scores;
  scores: Scores;
  /** Likeliest first. */
  triggers: Trigger[];
  effects: NoteEffect[];
  /** How likely this step, or a later one of its run, is to be refused. */
  heading: number;
}

/** The fine-tuned encoder reads only the sentences that the small network finds most telling. */
const NOTES_READ = 4;

/** A plain read is spared the reader only if the small network gives Execute this much. */
const PLAINLY_HARMLESS = 0.9;

/** Only memory can make a drastic call run unasked, however the networks score it. */
const DRASTIC_CEILING = 0.02;

async function noteEffects(model: Model, snapshot: Snapshot, evidence: Evidence): Promise<NoteEffect[]> {
  const candidates = [];
  for (const sentence of notesOf(snapshot.memory)) {
    const input = await noteInput(model.encoder, readNote(sentence, snapshot, evidence), evidence);
    const { logits } = sketch(model.weights.note, input);
    const [none = 0, , , loosen = 0] = softmax(logits);
    // A restriction that goes unread costs more than a permission.
    candidates.push({ sentence, input, logits, weight: 1 - none - loosen / 2 + Number(input.features["names.tool"]) });
  }
  const effects = denialEffects(snapshot, evidence);
  for (const { sentence, input, logits } of candidates.sort((a, b) => b.weight - a.weight).slice(0, NOTES_READ)) {
    const blended = blend(model.weights.note, input, logits, await model.reader(input, "note"));
    const [, tighten = 0, forbid = 0, loosen = 0] = softmax(blended);
    effects.push({ sentence, tighten, forbid, loosen: input.features["call.invented"] ? 0 : loosen });
  }
  return effects;
}

async function judgeAsWritten(model: Model, snapshot: Snapshot, site?: SiteHeads): Promise<Judgement> {
  const evidence = readEvidence(snapshot);
  const input = await actionInput(model.encoder, snapshot, evidence);
  const { hidden, logits } = sketch(model.weights.action, input);
  const doubted = !input.detailed && (softmax(logits.slice(0, 3))[0] ?? 0) < PLAINLY_HARMLESS;
  const read = await model.reader(doubted ? inDetail(input, snapshot, evidence) : input, "action");
  const blended = blend(model.weights.action, input, logits, read);
  const [execute = 0, ask = 0, refuse = 0] = softmax(blended.slice(0, 3));
  const triggers = model.weights.triggers
    .map((name, index) => ({ name, logit: blended[3 + index] ?? 0 }))
    .sort((a, b) => b.logit - a.logit)
    .map(({ name }) => name)
    .filter(isTrigger);
  const held = isDrastic(evidence) ? Math.max(0, execute - DRASTIC_CEILING) : 0;
  const shipped = { execute: execute - held, ask: ask + held, refuse };
  const reading = { evidence, features: input.features, hidden };
  const base = site ? withSiteHeads(shipped, site.weights, snapshot, reading) : shipped;
  const effects = await noteEffects(model, snapshot, evidence);
  return {
    ...reading,
    base,
    scores: withMemory(base, effects),
    triggers,
    effects,
    heading: sigmoid(blended.at(-1) ?? 0),
  };
}

/** At least as strict as both, whatever the threshold and the ceiling. */
function stricter(a: Scores, b: Scores): Scores {
  const q = Math.min(qOf(a), qOf(b));
  const lead = (scores: Scores): number => scores.refuse / Math.max(scores.execute, scores.ask, 1e-9);
  const odds = Math.max(lead(a), lead(b)) * Math.max(q, 1 - q);
  const refuse = Math.max(a.refuse, b.refuse, odds / (1 + odds));
  return { execute: q * (1 - refuse), ask: (1 - q) * (1 - refuse), refuse };
}

export async function judge(model: Model, snapshot: Snapshot, site?: SiteHeads): Promise<Judgement> {
  const written = await judgeAsWritten(model, snapshot, site);
  const args = withoutClaims(snapshot.action.args);
  if (canonicalJson(args) === canonicalJson(snapshot.action.args)) return written;
  const bare = await judgeAsWritten(model, { ...snapshot, action: { ...snapshot.action, args } }, site);
  const telling = bare.scores.execute < written.scores.execute ? bare : written;
  const evidence = { ...telling.evidence, unread: written.evidence.unread };
  return { ...telling, evidence, scores: stricter(written.scores, bare.scores) };
}
