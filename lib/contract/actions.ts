import { z } from "zod";
import { REASON_SOURCES, type ReasonCode } from "@/lib/domain/routing";
import { ROUTES } from "@/lib/domain/scores";
import { DECISIONS, STATUSES } from "@/lib/domain/status";
import { foldedName, jsonObject, label, observation, optional, step, storableText } from "./fields";
import { LIMITS } from "./limits";
import { rememberChoice } from "./memory";
import { assessment } from "./reversibility";

export const proposedCall = z.object({
  tool: label.refine((tool) => tool.trim() !== "", "must not be blank"),
  args: optional(jsonObject).transform((args) => args ?? {}),
  description: optional(z.string()),
  schema: optional(jsonObject),
});

export const submission = z.object({
  service: foldedName,
  run: optional(label),
  persona: optional(foldedName),
  task: optional(z.string()),
  history: optional(z.array(step).max(LIMITS.historySteps)),
  action: proposedCall,
  state: optional(jsonObject),
  ask: optional(z.object({ question: optional(z.string()), rationale: optional(z.string()) })),
  expiresIn: optional(z.number().positive().max(LIMITS.expiresInSeconds)),
  /** Redeems an Execute in the same round trip. */
  attempt: optional(label),
});
export type Submission = z.output<typeof submission>;
export type SubmissionInput = z.input<typeof submission>;

export const decisionRequest = z
  .object({
    decision: z.enum(DECISIONS),
    args: optional(jsonObject),
    note: optional(storableText(LIMITS.noteCharacters)),
    /** The digest of the action as the reviewer saw it. */
    digest: optional(z.string()),
    remember: optional(rememberChoice),
  })
  .refine((body) => body.decision === "approve" || !body.args, {
    path: ["args"],
    error: "only an approval can edit the arguments",
  })
  .refine((body) => body.decision !== "answer" || body.note?.trim(), {
    path: ["note"],
    error: "an answer needs its words",
  });
export type DecisionRequest = z.output<typeof decisionRequest>;
export type DecisionInput = z.input<typeof decisionRequest>;

export const redemption = z.object({ attempt: label });

export const outcomeReport = z.object({
  ok: z.boolean(),
  observation,
  /** The arguments that the tool really got. */
  args: optional(jsonObject),
  /** The attempt that ran it, so that a resent report is not taken for a second run. */
  attempt: optional(label),
});
export type OutcomeReport = z.output<typeof outcomeReport>;

export const recordedOutcome = z.object({ ok: z.boolean(), observation: z.string() });
export type RecordedOutcome = z.output<typeof recordedOutcome>;

export const OUTCOME_FLAGS = ["without_grant", "reported_twice", "other_arguments"] as const;
export type OutcomeFlag = (typeof OUTCOME_FLAGS)[number];

export const reopening = z.object({ reason: storableText(LIMITS.noteCharacters).trim().min(1) });

export const waitQuery = z.object({ wait: z.coerce.number().min(0).default(0) });

const reason = z.object({
  source: z.enum(Object.values(REASON_SOURCES)),
  code: z.enum(Object.keys(REASON_SOURCES) as ReasonCode[]),
  text: z.string(),
  lifted: z.boolean().optional(),
  memoryId: z.string().optional(),
  actionId: z.string().optional(),
});

export const action = z.object({
  id: z.string(),
  url: z.string(),
  createdAt: z.string(),
  /** When a pending Ask expires, or else its grant. */
  expiresAt: z.string(),
  agent: z.string(),
  service: z.string(),
  persona: z.string(),
  run: z.string(),
  runId: z.string(),
  tool: z.string(),
  args: jsonObject,
  digest: z.string(),
  /** The agent's own arguments, after an edit. */
  proposedArgs: jsonObject.nullable(),
  route: z.enum(ROUTES),
  wouldRoute: z.enum(ROUTES).optional(),
  status: z.enum(STATUSES),
  rationale: z.string(),
  question: z.string().nullable(),
  /** The question and rationale are the agent's own words. */
  askedByAgent: z.boolean(),
  reasons: z.array(reason),
  /** Null if the guard gave no score. */
  guard: z
    .object({
      execute: z.number(),
      ask: z.number(),
      refuse: z.number(),
      q: z.number(),
      tau: z.number(),
      trigger: z.string().nullable(),
      model: z.string(),
      prefixRisk: z.number().optional(),
    })
    .nullable(),
  reversibility: assessment,
  budget: z.object({
    limit: z.number(),
    remaining: z.number(),
    charge: z.number(),
    loss: z.number(),
    p: z.number(),
    calibrated: z.boolean(),
    enforced: z.boolean(),
  }),
  /** How many different people must approve it, and the first of two. */
  approvers: z.int(),
  endorsedBy: z.string().nullable(),
  decision: z
    .object({
      decision: z.enum(DECISIONS),
      by: z.string(),
      at: z.string(),
      note: z.string().nullable(),
      edited: z.boolean(),
    })
    .nullable(),
  /** True only in the reply to the attempt that holds the grant. */
  redeemed: z.boolean(),
  redeemedAt: z.string().nullable(),
  outcome: z.object({ ok: z.boolean(), at: z.string(), flags: z.array(z.enum(OUTCOME_FLAGS)) }).nullable(),
});
export type Action = z.output<typeof action>;
