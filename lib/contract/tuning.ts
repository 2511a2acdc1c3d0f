import { z } from "zod";
import { ROUTES } from "@/lib/domain/scores";

/** What reviewers said of an action. A spot check's label counts before a decision. */
export const OPINIONS = ["needed", "stopped", "couldRun", "approved", "unreviewed"] as const;
export type Opinion = (typeof OPINIONS)[number];

/** The recent actions and the spot checks, routed again at one τ. */
export const tauPoint = z.object({
  tau: z.number(),
  executes: z.int(),
  asks: z.int(),
  refuses: z.int(),
  /** The Asks among them that only an enforced budget causes. */
  budgetAsks: z.int(),
  /** Actions whose route differs from that at the τ in force. */
  toAsk: z.int(),
  toExecute: z.int(),
  /** Spot checks that needed a person and would run, and that could run and would ask. */
  misses: z.int(),
  needlessAsks: z.int(),
});
export type TauPoint = z.output<typeof tauPoint>;

export const missWarning = z.object({ misses: z.int(), checks: z.int(), significant: z.boolean() });

export const tuning = z.object({
  /** Only this model's scores count. Null before its first score. */
  model: z.string().nullable(),
  /** The τ in force. */
  tau: z.number(),
  /** How many recent actions were replayed, and the days from the oldest until now. */
  actions: z.int(),
  days: z.number(),
  histogram: z.array(z.object({ from: z.number(), to: z.number(), counts: z.record(z.enum(OPINIONS), z.int()) })),
  /** At each hundredth, each preset and the τ in force, in rising order. */
  curve: z.array(tauPoint),
  /** `voided` are those of other models. */
  checks: z.object({ needed: z.int(), couldRun: z.int(), voided: z.int() }),
  certificate: z.union([
    z.object({ tau: z.number(), misses: z.int(), upperBound: z.number() }),
    z.object({ tau: z.null(), moreNeeded: z.int() }),
  ]),
  warning: missWarning.nullable(),
  /** How many spot checks the budget's p rests on. Null while it is uncalibrated. */
  calibratedOn: z.int().nullable(),
});
export type Tuning = z.output<typeof tuning>;

export const MOST_FLIPS = 1_000;

export const whatIfQuery = z.object({
  tau: z.coerce.number().min(0).max(1),
  limit: z.coerce.number().int().min(1).max(MOST_FLIPS).default(20),
});
export type WhatIfQuery = z.output<typeof whatIfQuery>;

export const flip = z.object({
  id: z.string(),
  createdAt: z.string(),
  headline: z.string(),
  q: z.number().nullable(),
  route: z.enum(ROUTES).describe("Its route at the τ that was asked for"),
  opinion: z.enum(OPINIONS),
});

/** `flips` are the newest actions whose route differs from that at the τ in force. */
export const whatIf = tauPoint.omit({ misses: true, needlessAsks: true }).extend({ flips: z.array(flip) });
export type WhatIf = z.output<typeof whatIf>;
