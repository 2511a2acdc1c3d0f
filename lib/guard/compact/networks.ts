import { AutoModel, Tensor } from "@huggingface/transformers";
import type { Brief } from "./brief";
import { idTensor, MODEL_OPTIONS } from "./encoder";
import type { Evidence } from "./evidence/action";
import type { Features } from "./evidence/words";
import type { Input } from "./inputs";
import { linear, relu } from "./layers";
import { remembering } from "./remembering";
import { loadTokenizer } from "./tokenizer";
import type { JudgeWeights, Weights } from "./weights";

export interface Sketch {
  hidden: number[];
  logits: number[];
}

/** What the guard has made of an action, for the run state and a site's own heads to read. */
export interface Reading {
  evidence: Evidence;
  features: Features;
  /** The small network's hidden layer. */
  hidden: number[];
}

/** The fine-tuned encoder's logits for an action or a memory sentence. */
export type Reader = (input: Input, kind: "action" | "note") => Promise<number[]>;

export function featureVector(names: string[], features: Features): number[] {
  return names.map((name) => Number(features[name] ?? 0));
}

/** The small network over evidence features and pretrained vectors. */
export function sketch(weights: JudgeWeights, { features, vectors }: Input): Sketch {
  const input = featureVector(weights.features, features).concat(...vectors.map((vector) => Array.from(vector)));
  const hidden = linear(weights.hidden, input).map(relu);
  return { hidden, logits: linear(weights.output, hidden) };
}

/** Both networks' logits as one calibrated set. */
export function blend(weights: JudgeWeights, { features }: Input, sketched: number[], read: number[]): number[] {
  return linear(weights.blend, [...sketched, ...read, ...featureVector(weights.evidence, features)]);
}

export async function loadReader(folder: string, { readerFeatures }: Weights): Promise<Reader> {
  if (!readerFeatures) return async () => [];
  const model = await AutoModel.from_pretrained(folder, MODEL_OPTIONS);
  const tokenize = await loadTokenizer(folder);
  const read = async (brief: Brief, features: Features, kind: "action" | "note"): Promise<number[]> => {
    const output = await model({
      input_ids: idTensor(tokenize(brief)),
      features: new Tensor("float32", featureVector(readerFeatures, features), [1, readerFeatures.length]),
    });
    return Array.from(output[kind].data as Float32Array);
  };
  const readAlone = remembering(1000, (brief) => read(JSON.parse(brief), {}, "action"));
  return ({ brief, features, detailed }, kind) =>
    detailed ? read(brief, features, kind) : readAlone(JSON.stringify(brief));
}
