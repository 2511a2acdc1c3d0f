import { existsSync } from "node:fs";
import { availableParallelism, homedir } from "node:os";
import { join, resolve } from "node:path";
import { AutoModel, env, type PreTrainedModel, type ProgressInfo, Tensor } from "@huggingface/transformers";
import { remembering } from "./remembering";
import { CHARACTERS_A_TOKEN, loadTokenizer } from "./tokenizer";

export type OnProgress = (loaded: number, total: number, file: string) => void;

export interface Encoder {
  /** The pretrained model's unit-length vector for a text. */
  embed(text: string): Promise<Float32Array>;
}

const BASE_MODEL = "Xenova/all-MiniLM-L6-v2";
const BASE_FILES = ["config.json", "tokenizer.json", "tokenizer_config.json", "onnx/model_quantized.onnx"];
const EMBEDDED_TOKENS = 96;

/** One core is left to the server, and idle threads sleep. */
export const MODEL_OPTIONS = {
  dtype: "q8",
  session_options: {
    intraOpNumThreads: Math.max(1, Math.min(4, availableParallelism() - 1)),
    interOpNumThreads: 1,
    extra: { session: { intra_op: { allow_spinning: "0" } } },
  },
} as const;

function cacheFolder(): string {
  const { SAYSO_MODEL_CACHE, XDG_CACHE_HOME } = process.env;
  return resolve(SAYSO_MODEL_CACHE || join(XDG_CACHE_HOME || join(homedir(), ".cache"), "sayso", "models"));
}

/** A folder that holds the base model, or else its name on the hub. */
function baseSource(): string {
  const named = process.env.SAYSO_MODEL_DIR;
  const folder = named ? resolve(named) : join(cacheFolder(), BASE_MODEL);
  const missing = BASE_FILES.filter((file) => !existsSync(join(folder, file)));
  if (missing.length === 0) return folder;
  if (!named) return BASE_MODEL;
  throw new Error(`SAYSO_MODEL_DIR names ${folder}, which lacks ${missing.join(", ")}. Copy them from ${BASE_MODEL}.`);
}

function loadFailure(source: string, cause: Error): Error {
  const message =
    source === BASE_MODEL
      ? `Could not download the guard's base model ${BASE_MODEL} from ${env.remoteHost} (${cause.message}). ` +
        "Check the network and start again, set HF_ENDPOINT to a mirror, " +
        `or put ${BASE_FILES.join(", ")} in a folder and set SAYSO_MODEL_DIR to it.`
      : `Could not load the guard's base model from ${source} (${cause.message}). Delete or replace that folder.`;
  return new Error(message, { cause });
}

export function idTensor(ids: number[]): Tensor {
  return new Tensor("int64", BigInt64Array.from(ids, BigInt), [1, ids.length]);
}

/** One text a pass: int8 activations are scaled over the whole input, so a batch would change each text's result. */
async function meanVector(model: PreTrainedModel, ids: number[]): Promise<Float32Array> {
  const output = await model({ input_ids: idTensor(ids), attention_mask: idTensor(ids.map(() => 1)) });
  const states: Tensor = output.last_hidden_state;
  const [values, width] = [states.data as Float32Array, states.dims[2] ?? 0];
  const sum = new Float32Array(width);
  for (let index = 0; index < values.length; index++) (sum[index % width] as number) += values[index] as number;
  const length = Math.hypot(...sum);
  return sum.map((value) => value / length);
}

export async function loadEncoder(onProgress?: OnProgress): Promise<Encoder> {
  const source = baseSource();
  if (process.env.HF_ENDPOINT) env.remoteHost = process.env.HF_ENDPOINT;
  const report = (info: ProgressInfo): void => {
    if (info.status === "progress") onProgress?.(info.loaded, info.total, info.file);
  };
  const options = source === BASE_MODEL ? { cache_dir: cacheFolder(), progress_callback: report } : {};
  try {
    const model = await AutoModel.from_pretrained(source, { ...options, ...MODEL_OPTIONS });
    env.cacheDir = cacheFolder();
    const tokenize = await loadTokenizer(source, options);
    const embed = remembering(4000, (text) => meanVector(model, tokenize([[text, EMBEDDED_TOKENS]])));
    return { embed: (text) => embed(text.slice(0, EMBEDDED_TOKENS * CHARACTERS_A_TOKEN)) };
  } catch (error) {
    throw loadFailure(source, error as Error);
  }
}
