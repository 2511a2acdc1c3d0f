import { z } from "zod";
import { ENTRY_STATES, FINDINGS } from "@/lib/domain/budget/entry";
import { label, optional, storableText } from "./fields";
import { LIMITS } from "./limits";

export const balance = z.object({ limit: z.number(), used: z.number(), remaining: z.number() });
export type Balance = z.output<typeof balance>;

export const ledgerEntry = z.object({
  state: z.enum(ENTRY_STATES),
  /** What it holds of the budget now. */
  held: z.number(),
  exposure: z.number(),
  changedAt: z.string().nullable(),
  changedBy: z.string().nullable(),
  note: z.string().nullable(),
});
export type LedgerEntry = z.output<typeof ledgerEntry>;

export const topUp = z.object({
  id: z.string(),
  account: z.enum(["run", "day"]),
  amount: z.number(),
  by: z.string(),
  reason: z.string(),
  at: z.string(),
});

/** A run's budget on one service, with the agent's rolling day there. */
export const account = z.object({
  id: z.string(),
  service: z.string(),
  shadow: z.boolean(),
  enforced: z.boolean(),
  run: balance,
  day: balance,
  approvedExposure: z.number(),
  topUps: z.array(topUp),
});
export type Account = z.output<typeof account>;

export const budgetUse = z.object({
  account,
  /** The account with less left, which the charges are of. */
  tighter: z.enum(["run", "day"]),
  /** Unreviewed actions that hold part of it, dearest first. */
  charges: z.array(
    z.object({
      actionId: z.string(),
      runId: z.string(),
      call: z.string(),
      at: z.string(),
      held: z.number(),
      wrong: z.boolean(),
    }),
  ),
  /** How many more there are than are listed. */
  more: z.int(),
});
export type BudgetUse = z.output<typeof budgetUse>;

export const findingRequest = z.object({
  actions: z.array(label).min(1).max(LIMITS.pageSize),
  finding: z.enum(FINDINGS),
  note: optional(storableText(LIMITS.noteCharacters)),
});
export type FindingRequest = z.output<typeof findingRequest>;
export type FindingInput = z.input<typeof findingRequest>;

/** `freed` is negative where the finding took budget. */
export const findingReply = z.object({ changed: z.int(), freed: z.number() });
export type FindingReply = z.output<typeof findingReply>;

export const topUpRequest = z.object({
  account: z.enum(["run", "day"]).default("run"),
  amount: z.number().min(0.01).max(1e11),
  reason: storableText(LIMITS.noteCharacters).trim().min(1),
});
export type TopUpRequest = z.output<typeof topUpRequest>;

export const limitProposal = z.object({
  /** How many recent runs it rests on, and how many it needs. */
  runs: z.int(),
  runsNeeded: z.int(),
  limits: z.object({ run: z.number(), day: z.number() }).nullable(),
  /** How many of those runs would have asked under these limits. */
  wouldAsk: z.int(),
});
export type LimitProposal = z.output<typeof limitProposal>;
