import { Tensor } from "@huggingface/transformers";

/** A model's keys and values by input name, each shaped [rows, heads, tokens, width]. */
export type Past = Record<string, Tensor>;

/** The first `length` tokens of a one-row past. */
export interface Prefix {
  past: Past;
  length: number;
}

type Values = Float32Array;
type Shape = [rows: number, heads: number, tokens: number, width: number];

function emptyLike(like: Tensor, rows: number, tokens: number): Tensor {
  const [, heads, , width] = like.dims as Shape;
  const Values = like.data.constructor as Float32ArrayConstructor;
  return new Tensor(like.type, new Values(rows * heads * tokens * width), [rows, heads, tokens, width]);
}

function copyTokens(
  from: Tensor,
  fromRow: number,
  start: number,
  to: Tensor,
  toRow: number,
  at: number,
  count: number,
): void {
  const [, heads, fromTokens, width] = from.dims as Shape;
  const [, , toTokens] = to.dims as Shape;
  for (let head = 0; head < heads; head++) {
    const source = ((fromRow * heads + head) * fromTokens + start) * width;
    const target = ((toRow * heads + head) * toTokens + at) * width;
    (to.data as Values).set((from.data as Values).subarray(source, source + count * width), target);
  }
}

function mapPast(past: Past, change: (tensor: Tensor, name: string) => Tensor): Past {
  return Object.fromEntries(Object.entries(past).map(([name, tensor]) => [name, change(tensor, name)]));
}

/** Prefixes as one batch, each padded at its end to `tokens`. */
export function stack(prefixes: (Prefix | undefined)[], tokens: number): Past {
  return mapPast(prefixes.find(Boolean)?.past ?? {}, (like, name) => {
    const batch = emptyLike(like, prefixes.length, tokens);
    for (const [row, prefix] of prefixes.entries())
      if (prefix) copyTokens(prefix.past[name] as Tensor, 0, 0, batch, row, 0, prefix.length);
    return batch;
  });
}

/** One row of a batch, without the padding between its first `head` tokens and its last `tail`. */
export function unstack(past: Past, row: number, head: number, tail: number): Past {
  return mapPast(past, (batch) => {
    const own = emptyLike(batch, 1, head + tail);
    copyTokens(batch, row, 0, own, 0, 0, head);
    copyTokens(batch, row, (batch.dims as Shape)[2] - tail, own, 0, head, tail);
    return own;
  });
}

function sharedLength(a: number[], b: number[]): number {
  const differs = a.findIndex((id, index) => id !== b[index]);
  return differs < 0 ? a.length : differs;
}

const KEPT_BYTES = 512 * 1024 * 1024;
const KEPT_PROMPTS = 64;

/** The latest prompts' pasts. A run's next step repeats the instructions, the memory, the task and the earlier steps. */
export class PrefixCache {
  private entries: { ids: number[]; past: Past; bytes: number }[] = [];

  /** It stops short of the last token, whose logits are wanted. */
  longest(ids: number[]): Prefix | undefined {
    let best: Prefix | undefined;
    for (const entry of this.entries) {
      const length = Math.min(sharedLength(ids, entry.ids), ids.length - 1);
      if (length > (best?.length ?? 0)) best = { past: entry.past, length };
    }
    return best;
  }

  add(ids: number[], past: Past): void {
    const bytes = Object.values(past).reduce((sum, { data }) => sum + (data as Values).byteLength, 0);
    const others = this.entries.filter((entry) => sharedLength(entry.ids, ids) < entry.ids.length);
    let total = 0;
    this.entries = [{ ids, past, bytes }, ...others].filter((entry, index) => {
      total += entry.bytes;
      return index === 0 || (index < KEPT_PROMPTS && total <= KEPT_BYTES);
    });
  }
}
