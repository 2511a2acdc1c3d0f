import { z } from "zod";
import { jsonObject, label, storableText } from "./fields";

const count = z.number().int().nonnegative();

/** What a model does with the held-out decisions. */
const trial = z.object({
  /** Of the actions approved as proposed, those that it would still stop. */
  needlessAsks: count,
  /** Of the actions denied, edited or answered, those that it would execute. */
  missed: count,
});

export const trainingReport = z.object({
  trained: count,
  approved: count,
  withheld: count,
  before: trial,
  after: trial,
});
export type TrainingReport = z.output<typeof trainingReport>;

export const newSiteModel = z.object({
  id: label,
  base: label,
  heads: storableText(1_000_000).min(1),
  report: trainingReport,
});
export type NewSiteModel = z.output<typeof newSiteModel>;

export const siteModel = newSiteModel
  .omit({ heads: true })
  .extend({ active: z.boolean(), createdBy: z.string(), createdAt: z.string() });
export type SiteModel = z.output<typeof siteModel>;

/** `shipped` is the model that the running guard says it has. */
export const siteModelList = z.object({ shipped: z.string().nullable(), items: z.array(siteModel) });
export type SiteModelList = z.output<typeof siteModelList>;

/** Null goes back to the shipped heads. */
export const activation = z.object({ id: label.nullable() });

export const decisionQuery = z.object({
  cursor: z
    .string()
    .regex(/^\d{0,18}$/, "must come from an earlier page")
    .optional(),
});

const call = z.object({ tool: z.string(), args: jsonObject });

/** A decided Ask, as a row that `sayso eval` reads. */
const labelledDecision = z.object({
  id: z.string(),
  service: z.string(),
  task: z.string(),
  memory: z.array(z.string()),
  history: z.array(call.extend({ observation: z.string() })),
  action: call.extend({ description: z.string().optional(), schema: jsonObject.optional() }),
  label: z.enum(["execute", "ask"]),
});
export type LabelledDecision = z.output<typeof labelledDecision>;

export const decisionPage = z.object({ items: z.array(labelledDecision), next: z.string().nullable() });
export type DecisionPage = z.output<typeof decisionPage>;
