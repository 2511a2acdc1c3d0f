import { z } from "zod";
import { isTimeZone } from "@/lib/domain/metrics/calendar";
import { STEPS } from "@/lib/domain/metrics/period";
import { COUNTS, type Count } from "@/lib/domain/metrics/tally";
import { actionConditions, actionFilter } from "./action-list";
import { label } from "./fields";

export const metricsQuery = actionConditions
  .pick({ from: true, to: true, service: true, persona: true, agent: true })
  .extend({
    timeZone: z
      .string()
      .refine(isTimeZone, "must be a time zone, such as Europe/Berlin")
      .default("UTC")
      .describe("Where dates and the series' days begin"),
  });
export type MetricsQuery = z.output<typeof metricsQuery>;

export const countedQuery = metricsQuery.extend({
  ...actionFilter.pick({ tool: true, cursor: true, limit: true }).shape,
  count: z.enum(COUNTS).default("actions"),
  reviewer: label.optional(),
});
export type CountedQuery = z.output<typeof countedQuery>;

const rate = z.number().nullable();
const estimate = z.object({ rate: z.number(), low: z.number(), high: z.number() }).nullable();

const figures = z.object({
  ...(Object.fromEntries(COUNTS.map((name) => [name, z.int()])) as Record<Count, z.ZodInt>),
  waiting: z.int(),
  blockedSeconds: z.number(),
  charged: z.number(),
  exposure: z.number(),
  asksPer100: rate,
  asksPerRun: rate,
  approvalRate: rate,
  hastyShare: rate,
  expiredShare: rate,
  uar: estimate,
  oar: estimate,
});

const reviewerLoad = z.object({ decisions: z.int(), perTenMinutes: rate, peak: z.int() });

const summary = figures.extend({
  /** Null where the period is open at that end. */
  from: z.string().nullable(),
  to: z.string().nullable(),
  medianSeconds: rate,
  p90Seconds: rate,
  load: reviewerLoad,
  causes: z.array(z.object({ cause: z.string(), asks: z.int(), asksPer100: rate, asksPerRun: rate })),
});
export type Summary = z.output<typeof summary>;

const breakdown = z.array(figures.extend({ name: z.string(), previous: figures.nullable() }));
export type Breakdown = z.output<typeof breakdown>;

const point = z.object({
  from: z.string(),
  to: z.string(),
  ...figures.pick({ actions: true, executes: true, asks: true, refuses: true, spared: true, asksPer100: true }).shape,
});
export type Point = z.output<typeof point>;

const source = z.object({
  persona: z.string(),
  service: z.string(),
  tool: z.string(),
  cause: z.string(),
  asks: z.int(),
  repeats: z.int(),
  accepted: z.int(),
  corrected: z.int(),
});

export const metrics = summary.extend({
  timeZone: z.string(),
  previous: summary.nullable(),
  step: z.enum(STEPS),
  series: z.array(point),
  byService: breakdown,
  byPersona: breakdown,
  byAgent: breakdown,
  /** By name, since nobody is ranked. */
  reviewers: z.array(reviewerLoad.extend({ name: z.string() })),
  sources: z.array(source),
});
export type Metrics = z.output<typeof metrics>;
