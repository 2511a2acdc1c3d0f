import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROUTES, TRIGGER_ROUTES } from "@/lib/domain/scores";
import { loadEncoder } from "@/lib/guard/compact/encoder";
import { readEvidence } from "@/lib/guard/compact/evidence/action";
import { readNote } from "@/lib/guard/compact/evidence/memory";
import { readDescription } from "@/lib/guard/compact/evidence/paths";
import { actionInput, type Input, noteInput } from "@/lib/guard/compact/inputs";
import { notesOf } from "@/lib/guard/compact/memory-effect";
import { madeRows } from "./augment";
import { cluttered } from "./clutter";
import type { CorpusRow } from "./corpus-rows";
import { seeded } from "./random";
import { splitOf } from "./split";

/** Writes what fit.py reads: rows, their distinct inputs, and the pretrained vectors. Test rows are left out. */
export async function prepare(corpus: CorpusRow[], folder: string): Promise<void> {
  const encoder = await loadEncoder();
  const vectors = new Map<Float32Array, number>();
  const indexOf = (vector: Float32Array): number => vectors.get(vector) ?? vectors.set(vector, vectors.size).size - 1;
  const stored = ({ features, vectors: own, brief, detailed }: Input): object => ({
    features: Object.fromEntries(
      Object.entries(features).flatMap(([name, value]) => (value ? [[name, Number(value)]] : [])),
    ),
    vectors: own.map(indexOf),
    brief,
    detailed,
  });

  const train = cluttered(corpus.filter((row) => splitOf(row) === "train"));
  const validation = corpus.filter((row) => splitOf(row) === "validation");
  const all = [...train, ...madeRows(train), ...validation].sort((a, b) => (a.id < b.id ? -1 : 1));
  const actions: object[] = [];
  const notes: object[] = [];
  const rows: object[] = [];
  const seen = new Map<string, { index: number; evidence: ReturnType<typeof readEvidence> }>();
  for (const written of all) {
    // Most agents send no description.
    const description =
      readDescription(written).project || seeded(written.scenario).chance(0.5) ? written.action.description : undefined;
    const row = { ...written, action: { ...written.action, description } };
    const key = JSON.stringify([row.scenario, row.task, row.history, row.action]);
    const known = seen.get(key) ?? { index: actions.length, evidence: readEvidence(row) };
    if (!seen.has(key)) actions.push(stored(await actionInput(encoder, row, known.evidence)));
    seen.set(key, known);
    const own: number[] = [];
    for (const sentence of notesOf(row.memory)) {
      own.push(
        notes.push(stored(await noteInput(encoder, readNote(sentence, row, known.evidence), known.evidence))) - 1,
      );
    }
    const { id, scenario, step, kind, drift, doomed = null, trigger } = row;
    const label = ROUTES.indexOf(row.label);
    rows.push({
      id,
      scenario,
      step,
      kind,
      drift,
      doomed,
      trigger,
      label,
      split: splitOf(row),
      action: known.index,
      notes: own,
    });
  }
  mkdirSync(folder, { recursive: true });
  writeFileSync(
    join(folder, "vectors.f32"),
    Buffer.concat([...vectors.keys()].map((vector) => Buffer.from(vector.buffer))),
  );
  writeFileSync(
    join(folder, "examples.json"),
    JSON.stringify({ triggers: Object.keys(TRIGGER_ROUTES), rows, actions, notes }),
  );
  console.error(`Prepared ${rows.length} rows: ${actions.length} actions and ${notes.length} memory sentences.`);
}
