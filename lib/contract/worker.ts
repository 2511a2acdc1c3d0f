import { z } from "zod";
import { jsonObject, step } from "./fields";

const probability = z.number().min(0).max(1);

export const workerSnapshot = z.object({
  service: z.string().default(""),
  task: z
    .string()
    .nullish()
    .transform((task) => task ?? ""),
  memory: z
    .array(z.string())
    .nullish()
    .transform((memory) => memory ?? []),
  history: z
    .array(step)
    .nullish()
    .transform((history) => history ?? []),
  action: z.object({
    tool: z.string().min(1),
    args: jsonObject.default({}),
    description: z.string().optional(),
    schema: jsonObject.optional(),
  }),
  /** What the guard returned with the last action of this run that ran. */
  runState: z.unknown().optional(),
});
export type WorkerSnapshot = z.output<typeof workerSnapshot>;

export const scoreRequest = z.object({
  snapshots: z.array(workerSnapshot),
  /** Heads fitted by `sayso train`, to score with in place of the shipped ones. Opaque to the server. */
  heads: z.string().optional(),
});
export type ScoreRequest = z.output<typeof scoreRequest>;

export const workerScore = z
  .object({
    execute: probability,
    ask: probability,
    refuse: probability,
    trigger: z.string().nullish(),
    rationale: z.string().nullish(),
    question: z.string().nullish(),
    runState: z.unknown().optional(),
    prefixRisk: probability.nullish(),
    /** Why the guard could not read the whole action. Such an action never executes unasked. */
    unread: z.string().nullish(),
  })
  .refine((score) => Math.abs(score.execute + score.ask + score.refuse - 1) <= 0.02, "the scores do not sum to 1");
export type WorkerScore = z.output<typeof workerScore>;

/** What a model says about itself, in `GET /health` and beside its scores. */
export const modelProfile = z.object({
  model: z.string().optional(),
  presets: z.object({ autonomous: probability, balanced: probability, conservative: probability }).optional(),
  refuseCeiling: probability.optional(),
  prefixThreshold: probability.optional(),
});
export type ModelProfile = z.output<typeof modelProfile>;

export const scoreReply = modelProfile.extend({ scores: z.array(workerScore) });
export type ScoreReply = z.output<typeof scoreReply>;
