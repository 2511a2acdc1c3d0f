import type { Snapshot } from "@/lib/domain/snapshot";
import { actionBrief, type Brief, callPhrase, noteBrief, taskBrief } from "./brief";
import type { Encoder } from "./encoder";
import type { Evidence } from "./evidence/action";
import type { NoteEvidence } from "./evidence/memory";
import { isPlainRead } from "./evidence/plain-read";
import { type Features, joined, plain } from "./evidence/words";
import { dot } from "./layers";

/** What the networks read about an action, or about one memory sentence. Training and serving both build it here. */
export interface Input {
  features: Features;
  vectors: Float32Array[];
  brief: Brief;
  /** Whether the reader is given the features. Without them its answer depends on the brief alone, and is cached. */
  detailed: boolean;
}

const callVector = (encoder: Encoder, evidence: Evidence): Promise<Float32Array> =>
  encoder.embed(callPhrase(evidence, false).split(" ", 24).join(" "));

export async function actionInput(encoder: Encoder, snapshot: Snapshot, evidence: Evidence): Promise<Input> {
  const tool = await encoder.embed(evidence.tool);
  const call = await callVector(encoder, evidence);
  const task = await encoder.embed(plain(snapshot.task.slice(0, 1000)));
  const hasTask = Number(snapshot.task !== "");
  const features = joined(evidence.features, {
    "like.call": hasTask * dot(call, task),
    "like.tool": hasTask * dot(tool, task),
  });
  const known = { features, vectors: [tool, call, task] };
  return isPlainRead(evidence)
    ? { ...known, brief: taskBrief(snapshot.task), detailed: false }
    : inDetail(known, snapshot, evidence);
}

export function inDetail(known: Pick<Input, "features" | "vectors">, snapshot: Snapshot, evidence: Evidence): Input {
  return { ...known, brief: actionBrief(snapshot, evidence), detailed: true };
}

export async function noteInput(encoder: Encoder, note: NoteEvidence, evidence: Evidence): Promise<Input> {
  const sentence = await encoder.embed(plain(note.sentence));
  const tool = await encoder.embed(evidence.tool);
  const call = await callVector(encoder, evidence);
  const features = { ...note.features, "like.noteCall": dot(sentence, call), "like.noteTool": dot(sentence, tool) };
  return { features, vectors: [sentence], brief: noteBrief(note, evidence), detailed: true };
}
