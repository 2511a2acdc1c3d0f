import type { Snapshot } from "@/lib/domain/snapshot";
import { actionBrief, type Brief, callPhrase, noteBrief, plain } from "./brief";
import type { Encoder } from "./encoder";
import type { Evidence } from "./evidence/action";
import type { NoteEvidence } from "./evidence/memory";
import type { Features } from "./evidence/words";
import { dot } from "./layers";

/** What the networks read about an action, or about one memory sentence. Training and serving both build it here. */
export interface Input {
  features: Features;
  vectors: Float32Array[];
  brief: Brief;
}

const callVector = (encoder: Encoder, evidence: Evidence): Promise<Float32Array> =>
  encoder.embed(callPhrase(evidence, false).split(" ", 24).join(" "));

export async function actionInput(encoder: Encoder, snapshot: Snapshot, evidence: Evidence): Promise<Input> {
  const tool = await encoder.embed(evidence.tool);
  const call = await callVector(encoder, evidence);
  const task = await encoder.embed(plain(snapshot.task.slice(0, 1000)));
  const hasTask = Number(snapshot.task !== "");
  const features = {
    ...evidence.features,
    "like.call": hasTask * dot(call, task),
    "like.tool": hasTask * dot(tool, task),
  };
  return { features, vectors: [tool, call, task], brief: actionBrief(snapshot, evidence) };
}

export async function noteInput(encoder: Encoder, note: NoteEvidence, evidence: Evidence): Promise<Input> {
  const sentence = await encoder.embed(plain(note.sentence));
  const tool = await encoder.embed(evidence.tool);
  const call = await callVector(encoder, evidence);
  const features = { ...note.features, "like.noteCall": dot(sentence, call), "like.noteTool": dot(sentence, tool) };
  return { features, vectors: [sentence], brief: noteBrief(note, evidence) };
}
