import { readFileSync } from "node:fs";
import { z } from "zod";
import { validate } from "@/lib/contract/errors";
import { modelProfile } from "@/lib/contract/worker";
import { DEFAULT_FORMAT, PROMPT_STYLES } from "./prompt";

export const MODEL_FILE = "sayso.json";

/** How a language model is prompted, and its thresholds. Training writes it; an untuned model needs none. */
export const modelFile = modelProfile
  .omit({ prefixThreshold: true })
  .extend({
    style: z.enum(PROMPT_STYLES).default(DEFAULT_FORMAT.style),
    characters: z.int().min(500).default(DEFAULT_FORMAT.characters),
    tuned: z.boolean().default(DEFAULT_FORMAT.tuned),
  })
  .strict();
export type ModelFile = z.output<typeof modelFile>;

export function readModelFile(path?: string): ModelFile {
  try {
    return validate(modelFile, path ? JSON.parse(readFileSync(path, "utf8").trim()) : {}, "file");
  } catch (error) {
    throw new Error(`Cannot use ${path}: ${(error as Error).message}`, { cause: error });
  }
}
