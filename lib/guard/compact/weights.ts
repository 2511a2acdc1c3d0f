import { readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { modelProfile } from "@/lib/contract/worker";
import type { Layer } from "./layers";

const floats = z
  .string()
  .transform((base64) => new Float32Array(Uint8Array.from(Buffer.from(base64, "base64")).buffer));

const layer = z.object({ weight: floats, bias: floats }).transform(({ weight, bias }): Layer => {
  const width = weight.length / bias.length;
  return { bias, rows: Array.from(bias, (_, row) => weight.subarray(row * width, (row + 1) * width)) };
});

/** The networks that judge one kind of input. `blend` calibrates their joined logits, given the named evidence. */
const judge = z.object({
  features: z.array(z.string()),
  hidden: layer,
  output: layer,
  evidence: z.array(z.string()),
  blend: layer,
});
export type JudgeWeights = z.output<typeof judge>;

const weights = z.object({
  profile: modelProfile.required(),
  triggers: z.array(z.string()),
  action: judge,
  note: judge,
  /** Absent from a model that was trained without the fine-tuned encoder. */
  readerFeatures: z.array(z.string()).optional(),
  run: z.object({ features: z.array(z.string()), mostKept: z.number(), gate: layer, candidate: layer, heads: layer }),
});
export type Weights = z.output<typeof weights>;

/** Reads what model/training/fit.py wrote. */
export function readWeights(folder: string): Weights {
  return weights.parse(JSON.parse(readFileSync(join(folder, "heads.json"), "utf8")));
}
