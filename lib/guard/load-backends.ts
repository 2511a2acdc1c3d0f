import { type Backend, WARM_UP } from "./backend";
import { cascade } from "./cascade";
import { loadCompactGuard } from "./compact";
import type { OnProgress } from "./compact/encoder";
import type { DeviceChoice } from "./language/device";
import { loadLanguageModel } from "./language/local";
import { connectOpenAi, type OpenAiServer } from "./language/openai";
import { queued } from "./queue";
import type { Backends } from "./worker";

export interface BackendOptions {
  /** The folder of an exported language model. */
  model?: string;
  device: DeviceChoice;
  batch?: number;
  openai?: OpenAiServer;
  queue: number;
  sure: number;
  onProgress?: OnProgress;
}

/** On a CPU a batch is no faster than its rows, and its padding is wasted. */
const GPU_BATCH = 8;
/** That server batches by itself. */
const OPENAI_LANES = 16;

/** Every back end that the options allow, warmed up and behind its queue. */
export async function loadBackends(options: BackendOptions): Promise<Backends> {
  const { model, openai, queue: limit } = options;
  const small = await loadCompactGuard({ onProgress: options.onProgress });
  await small.score(WARM_UP);
  const compact = queued({ ...small, device: "cpu" }, { limit });
  const backends: Backends = { compact };
  let large: Backend | undefined;
  if (openai) {
    large = queued(await connectOpenAi(openai), { limit, lanes: OPENAI_LANES });
    backends["openai-compatible"] = large;
  }
  if (model) {
    const local = await loadLanguageModel(model, options.device);
    large = queued(local, { limit, batch: options.batch ?? (local.device === "cuda" ? GPU_BATCH : 1) });
    backends["language-model"] = large;
  }
  if (large) backends.cascade = cascade(compact, large, options.sure);
  return backends;
}
