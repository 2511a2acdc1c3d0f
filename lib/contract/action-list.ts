import { z } from "zod";
import { ROUTES } from "@/lib/domain/scores";
import { STATUSES } from "@/lib/domain/status";
import { action, OUTCOME_FLAGS } from "./actions";
import { foldedName, label, storableText } from "./fields";
import { LIMITS } from "./limits";

/** The most actions that one request may name. */
export const MOST_IDS = 100;
export const LONGEST_SEARCH = 200;

const instant = z
  .union([z.iso.datetime({ offset: true }), z.iso.date()], "must be an ISO instant, such as 2026-01-31T09:00:00Z")
  .refine((text) => !text.startsWith("0000"), "must be in the year 1 or later");

/** Every condition must hold. */
export const actionConditions = z.object({
  status: z.enum(STATUSES).optional(),
  route: z.enum(ROUTES).optional(),
  wouldRoute: z.enum(ROUTES).optional(),
  service: foldedName.optional(),
  persona: foldedName.optional(),
  agent: label.optional().describe("The name of the agent's key"),
  tool: label.optional(),
  run: label.optional().describe("A `runId`"),
  cause: label.optional().describe("The code of the reason that decided the route"),
  ruleId: label.optional().describe("The allow rule that spared an Ask"),
  from: instant.optional().describe("Created at or after"),
  to: instant.optional().describe("Created before"),
  flagged: z
    .enum(["true", "1", "false", "0", ...OUTCOME_FLAGS])
    .optional()
    .describe("Whether its outcome was irregular, or one flag"),
  q: storableText(LONGEST_SEARCH).optional().describe("Words that must all occur, or an action's id"),
  ids: z
    .string()
    .transform((ids) => ids.split(","))
    .pipe(z.array(label).max(MOST_IDS))
    .optional(),
});
export type ActionConditions = z.output<typeof actionConditions>;

export const actionFilter = actionConditions.extend({
  cursor: z
    .string()
    .regex(/^\d{1,18}$/, "must be the `next` of an earlier page")
    .optional(),
  limit: z.coerce.number().int().min(1).max(LIMITS.pageSize).default(100),
});
export type ActionFilter = z.output<typeof actionFilter>;

export const actionPage = z.object({ items: z.array(action), next: z.string().nullable() });
export type ActionPage = z.output<typeof actionPage>;

/** What a list shows of an action: small whatever the arguments, and without secrets. */
export const actionSummary = action
  .pick({
    id: true,
    createdAt: true,
    agent: true,
    service: true,
    tool: true,
    status: true,
    wouldRoute: true,
    endorsedBy: true,
  })
  .extend({
    headline: z.string(),
    /** Why it took its route, never in the agent's words. */
    reason: z.string(),
    permanent: z.boolean(),
    decidedBy: z.string().nullable(),
    edited: z.boolean(),
    flags: z.array(z.enum(OUTCOME_FLAGS)),
  });
export type ActionSummary = z.output<typeof actionSummary>;

export const summaryPage = z.object({ items: z.array(actionSummary), next: z.string().nullable() });
export type SummaryPage = z.output<typeof summaryPage>;
