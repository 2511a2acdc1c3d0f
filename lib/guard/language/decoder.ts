import { DynamicCache, type PreTrainedModel, Tensor } from "@huggingface/transformers";
import { type Past, PrefixCache, stack, unstack } from "./prefix-cache";

/** Tokens to a pass. Between passes the worker hears new requests, and drops work that nobody waits for. */
const PASS_TOKENS = 256;

export interface Reading {
  /** For the token after the prompt. */
  logits: Float32Array;
  past: Past;
}

function tensorOf(rows: number[][]): Tensor {
  return new Tensor("int64", BigInt64Array.from(rows.flat(), BigInt), [rows.length, rows[0]?.length ?? 0]);
}

const repeated = (value: number, count: number): number[] => Array<number>(count).fill(value);

/** Runs an exported causal model. It knows tokens, and nothing of guards. */
export class Decoder {
  private readonly cache = new PrefixCache();

  constructor(private readonly model: PreTrainedModel) {}

  private async pass(
    ids: number[][],
    mask: number[][],
    positions: number[][],
    before: Past,
  ): Promise<{ logits: Tensor; past: Past }> {
    const { logits, ...present }: Record<string, Tensor> = await this.model.forward({
      input_ids: tensorOf(ids),
      attention_mask: tensorOf(mask),
      position_ids: tensorOf(positions),
      past_key_values: new DynamicCache(before),
    });
    // Other exports fuse attention in ways that ignore padding inside a row.
    if (logits?.dims[1] !== 1) throw new Error("it was not exported by model/llm/export.py");
    const past = Object.entries(present).map(([name, tensor]) => [name.replace("present", "past_key_values"), tensor]);
    return { logits, past: Object.fromEntries(past) };
  }

  /** Reads prompts as one batch. Each row is its cached prefix, then padding, then its new tokens. */
  async read(prompts: number[][], pause: () => unknown): Promise<Reading[]> {
    const rows = prompts.map((ids) => {
      const prefix = this.cache.longest(ids);
      const head = prefix?.length ?? 0;
      return { ids, prefix, head, tail: ids.length - head };
    });
    const cached = Math.max(...rows.map(({ head }) => head));
    const fresh = Math.max(...rows.map(({ tail }) => tail));
    const padded = (values: (ids: number[]) => number[]): number[][] =>
      rows.map(({ ids, head }) => values(ids).toSpliced(head, 0, ...repeated(0, cached + fresh - ids.length)));
    const ids = padded((own) => own);
    const mask = padded((own) => own.map(() => 1));
    const positions = padded((own) => own.map((_, index) => index));

    let past = stack(
      rows.map(({ prefix }) => prefix),
      cached,
    );
    let logits: Float32Array = new Float32Array();
    for (let start = cached; start < cached + fresh; start += PASS_TOKENS) {
      await pause();
      const part = (all: number[][], from = start): number[][] =>
        all.map((row) => row.slice(from, start + PASS_TOKENS));
      const result = await this.pass(part(ids), part(mask, 0), part(positions), past);
      [past, logits] = [result.past, result.logits.data as Float32Array];
    }
    const vocabulary = logits.length / rows.length;
    return rows.map((row, index) => {
      const own = rows.length === 1 ? past : unstack(past, index, row.head, row.tail);
      this.cache.add(row.ids, own);
      return { logits: logits.subarray(index * vocabulary, (index + 1) * vocabulary), past: own };
    });
  }

  /** The likeliest continuation, a token at a time, for as long as the caller takes them. */
  async *write(prompt: number[], pause: () => unknown): AsyncGenerator<number> {
    let { logits, past } = (await this.read([prompt], pause))[0] as Reading;
    for (let position = prompt.length; ; position++) {
      const token = logits.reduce((best, logit, index, all) => (logit > (all[best] as number) ? index : best), 0);
      yield token;
      await pause();
      const result = await this.pass([[token]], [repeated(1, position + 1)], [[position]], past);
      [past, logits] = [result.past, result.logits.data as Float32Array];
    }
  }
}
