import { z } from "zod";
import { canonicalJson } from "@/lib/domain/json";
import { POLICIES } from "@/lib/domain/routing";
import { missWarning } from "./tuning";

export const MODES = ["enforce", "shadow", "paused"] as const;
export const DEFAULT_BUDGET = { run: 1_000, day: 10_000 };

const share = z.number().min(0).max(1);
const money = z.number().min(0).max(1e12);

export const serviceSettings = z.object({
  /** Null follows the model's balanced preset. */
  tau: share.nullable(),
  /** Null follows the model's own ceiling. */
  refuseCeiling: share.nullable(),
  policy: z.enum(POLICIES),
  /** Null until an admin sets limits: the default ones are then charged and shown, but not enforced. */
  budget: z.object({ run: money, day: money }).nullable(),
  strictBudget: z.boolean(),
  /** The chance that a reviewer lets a bad action pass, for approved exposure. */
  reviewerMiss: share,
  mode: z.enum(MODES),
  /** The chance that an action is drawn as a spot check. */
  spotCheckRate: share,
  /** The under-ask rate that a certified τ must keep to. */
  targetUar: z.number().min(0.001).max(0.5),
  /** An Ask with a larger stake takes two different approvers. */
  twoApproversAbove: money.nullable(),
  /** Whether the end user's yes in chat may lift the reversibility gate. */
  consent: z.boolean(),
  /** Which of the worker's back ends scores this service. */
  backend: z.enum(["compact", "language-model", "openai-compatible", "cascade"]),
  /** How long the guard may take before the action becomes an Ask. */
  guardDeadlineSeconds: z.number().min(0.05).max(300).nullable(),
});
export type ServiceSettings = z.output<typeof serviceSettings>;

export const DEFAULT_SETTINGS: ServiceSettings = {
  tau: null,
  refuseCeiling: null,
  policy: "escalate",
  budget: null,
  strictBudget: false,
  reviewerMiss: 0.5,
  mode: "enforce",
  spotCheckRate: 0.02,
  targetUar: 0.05,
  twoApproversAbove: null,
  consent: false,
  backend: "compact",
  guardDeadlineSeconds: null,
};

export function changedSettings(before: ServiceSettings, after: ServiceSettings): (keyof ServiceSettings)[] {
  return serviceSettings.keyof().options.filter((name) => canonicalJson(before[name]) !== canonicalJson(after[name]));
}

export const serviceChange = z.strictObject({
  ...serviceSettings.partial().shape,
  /** A limit that is left out stays as it is. */
  budget: z.strictObject({ run: money.optional(), day: money.optional() }).nullable().optional(),
  version: z.int().optional(),
});
export type ServiceChange = z.output<typeof serviceChange>;

export const service = serviceSettings.extend({
  name: z.string(),
  version: z.int(),
  /** The τ in force. */
  tau: z.number(),
  /** False while τ follows the model's preset. */
  tauIsSet: z.boolean(),
  presets: z.object({ autonomous: share, balanced: share, conservative: share }),
});
export type Service = z.output<typeof service>;

export const serviceList = z.object({ items: z.array(service) });

/** A service with its last week at a glance. */
export const serviceOverview = service.extend({
  week: z.object({ actions: z.int(), asks: z.int().describe("With those that shadow mode would have made") }),
  warning: missWarning.nullable(),
});
export type ServiceOverview = z.output<typeof serviceOverview>;

export const overviewList = z.object({ items: z.array(serviceOverview) });

export const serviceVersion = z.object({
  version: z.int(),
  by: z.string(),
  at: z.string(),
  settings: serviceSettings,
  /** The settings of the version before. */
  before: serviceSettings.nullable(),
  ontologyChanged: z.boolean(),
});
export type ServiceVersion = z.output<typeof serviceVersion>;

const versionNumber = z.int32().min(1);

export const versionQuery = z.object({ cursor: z.coerce.number().pipe(versionNumber).optional() });

/** Newest first. */
export const versionPage = z.object({ items: z.array(serviceVersion), next: z.string().nullable() });
export type VersionPage = z.output<typeof versionPage>;

export const rollBackRequest = z.strictObject({
  to: versionNumber,
  version: z.int().optional().describe("If sent, it must be the current one"),
});
export type RollBackRequest = z.output<typeof rollBackRequest>;
