import { resolve } from "node:path";
import { packagePath } from "@/lib/guard/package-path";
import { type Encoder, loadEncoder, type OnProgress } from "./encoder";
import { loadReader, type Reader } from "./networks";
import { readWeights, type Weights } from "./weights";

export interface Model {
  encoder: Encoder;
  reader: Reader;
  weights: Weights;
}

export interface LoadOptions {
  onProgress?: OnProgress;
  /** Holds trained weights, by default the shipped ones. */
  folder?: string;
}

export async function loadModel(options: LoadOptions = {}): Promise<Model> {
  // Transformers.js would take a relative path for a name on the hub.
  const folder = resolve(options.folder ?? packagePath("model", "weights"));
  const weights = readWeights(folder);
  const encoder = await loadEncoder(options.onProgress);
  return { encoder, weights, reader: await loadReader(folder, weights) };
}
