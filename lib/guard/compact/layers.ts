/** A linear layer: one row of weights for each output. */
export interface Layer {
  rows: Float32Array[];
  bias: Float32Array;
}

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += (a[index] as number) * (b[index] as number);
  return sum;
}

export function linear({ rows, bias }: Layer, input: ArrayLike<number>): number[] {
  const packed = Float32Array.from(input);
  return rows.map((row, index) => dot(row, packed) + (bias[index] as number));
}

export const relu = (value: number): number => Math.max(0, value);
export const sigmoid = (value: number): number => 1 / (1 + Math.exp(-value));

export function softmax(logits: number[]): number[] {
  const top = Math.max(...logits);
  const weights = logits.map((logit) => Math.exp(logit - top));
  const sum = weights.reduce((a, b) => a + b);
  return weights.map((weight) => weight / sum);
}
