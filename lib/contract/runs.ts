import { z } from "zod";
import { actionFilter } from "./action-list";
import { action } from "./actions";
import { account, balance, ledgerEntry } from "./budget";
import { foldedName, label } from "./fields";
import { LIMITS } from "./limits";

export const runFilter = z.object({
  service: foldedName.optional(),
  cursor: label.optional(),
  limit: z.coerce.number().int().min(1).max(LIMITS.pageSize).default(50),
});
export type RunFilter = z.output<typeof runFilter>;

export const runSummary = z.object({
  id: z.string(),
  name: z.string(),
  agent: z.string(),
  task: z.string(),
  foundWrong: z.boolean(),
  createdAt: z.string(),
  lastAt: z.string(),
  services: z.array(z.string()),
  actions: z.int(),
  asks: z.int(),
  pending: z.int(),
  /** Of the service on which it has used the largest share. */
  budget: balance,
});
export type RunSummary = z.output<typeof runSummary>;

export const runPage = z.object({ items: z.array(runSummary), next: z.string().nullable() });
export type RunPage = z.output<typeof runPage>;

export const timelineQuery = actionFilter.pick({ cursor: true, limit: true });
export type TimelineQuery = z.output<typeof timelineQuery>;

export const runStep = z.object({
  action,
  accountId: z.string(),
  entry: ledgerEntry.nullable(),
  /** What was left of the run's budget just before and after it was routed. */
  remainingBefore: z.number(),
  remainingAfter: z.number(),
});
export type RunStep = z.output<typeof runStep>;

/** `steps` are oldest first. */
export const run = runSummary.extend({
  accounts: z.array(account),
  steps: z.array(runStep),
  next: z.string().nullable(),
});
export type Run = z.output<typeof run>;
