import { z } from "zod";
import { jsonObject, step } from "./fields";
import { serviceSettings } from "./services";

const probability = z.number().min(0).max(1);

export const backendName = serviceSettings.shape.backend;
export type BackendName = z.output<typeof backendName>;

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
  /** Without it, the worker's default. */
  backend: backendName.optional(),
  /** How long the caller will wait. A worker whose queue is longer than that says so at once. */
  seconds: z.number().positive().optional(),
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
    /** The rationale and question are not written yet: `POST /words` writes them. */
    wordsFollow: z.boolean().nullish(),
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

export const wordsRequest = z.object({
  snapshot: workerSnapshot,
  route: z.enum(["ask", "refuse"]),
  backend: backendName.optional(),
});
export type WordsRequest = z.output<typeof wordsRequest>;

export const wordsReply = z.object({ rationale: z.string().nullish(), question: z.string().nullish() });
export type WordsReply = z.output<typeof wordsReply>;

export const backendStatus = modelProfile.extend({
  name: z.string(),
  /** Where the model really runs, and why, if that is not the best place. */
  device: z.string().optional(),
  deviceReason: z.string().optional(),
  queue: z.object({ waiting: z.number(), limit: z.number() }).optional(),
});
export type BackendStatus = z.output<typeof backendStatus>;

/** `GET /health`: the default back end's profile, then each back end. A worker that lists none is sent everything. */
export const workerHealth = modelProfile.extend({ backends: z.array(backendStatus).optional() });
export type WorkerHealth = z.output<typeof workerHealth>;

/** A worker as one server sees it. The counts are since that server started. */
export const workerStatus = z.object({
  /** Null for the worker that the server runs itself. */
  url: z.string().nullable(),
  /** Why it is not ready, or null. */
  problem: z.string().nullable(),
  model: z.string().nullable(),
  backends: z.array(backendStatus),
  inFlight: z.number(),
  scored: z.number(),
  failed: z.number(),
  /** Of its latest calls, with their wait in the queue. */
  latency: z.object({ medianMs: z.number(), p95Ms: z.number() }).nullable(),
});
export type WorkerStatus = z.output<typeof workerStatus>;
export const workerList = z.object({ items: z.array(workerStatus) });
