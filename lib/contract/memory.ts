import { z } from "zod";
import type { Json } from "@/lib/domain/json";
import { MOST_BOUNDS } from "@/lib/domain/memory/kept";
import { PRESET_NAMES } from "@/lib/domain/memory/presets";
import { EFFECTS } from "@/lib/domain/memory/rule";
import { SCOPE_NAMES } from "@/lib/domain/memory/scope-names";
import { DECISIONS } from "@/lib/domain/status";
import { foldedName, jsonObject, label, optional, step, storableText } from "./fields";
import { LIMITS } from "./limits";

export const MEMORY_KINDS = ["rule", "note", "precedent"] as const;
export const MEMORY_STATUSES = ["active", "expired", "revoked"] as const;
export const MOST_IMPORTED = 20_000;
export const NOTE_CHARACTERS = 2_000;

/** `true` saves the narrowest rule. Without `days`, an allow rule lasts as long as the persona's preset says. */
export const rememberChoice = z.union(
  [z.boolean(), z.strictObject({ scope: z.enum(SCOPE_NAMES), days: z.number().positive().max(3_650).optional() })],
  { error: `must be true, false or {scope, days?}, with a scope among ${SCOPE_NAMES.join(", ")}` },
);
export type RememberChoice = z.output<typeof rememberChoice>;

const arg = z.string();
const anyJson = z.custom<Json>((value) => value !== undefined, "is required").meta({ description: "Any JSON value" });
const domain = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[a-z\d-]+(\.[a-z\d-]+)*$/, "must be a domain such as example.com");

export const bound = z.discriminatedUnion("kind", [
  z.strictObject({ arg, kind: z.literal("equal"), value: anyJson }),
  z.strictObject({
    arg,
    kind: z.literal("oneOf"),
    values: z
      .array(z.union([z.string(), z.number(), z.boolean(), z.null()]))
      .min(1)
      .max(1_000),
  }),
  z.strictObject({ arg, kind: z.literal("atMost"), value: z.number() }),
  z.strictObject({ arg, kind: z.literal("atLeast"), value: z.number() }),
  z.strictObject({ arg, kind: z.literal("prefix"), value: z.string().regex(/\S/, "must not be blank") }),
  z.strictObject({ arg, kind: z.literal("domain"), value: domain }),
  z.strictObject({ arg, kind: z.literal("seen") }),
  z.strictObject({ arg, kind: z.literal("any") }),
]);
const bounds = z.array(bound).max(MOST_BOUNDS);
const time = z
  .string()
  .overwrite((text) =>
    text
      .trim()
      .replace(" ", "T")
      .replace(/([+-]\d\d)(\d\d)$/, "$1:$2"),
  )
  .check(z.iso.datetime({ offset: true, error: "must be a time with its zone, such as 2027-06-01T00:00:00Z" }));
const noteText = storableText(NOTE_CHARACTERS).trim().min(1);

const ruleFields = {
  effect: z.enum(EFFECTS),
  /** Null is every service, or every tool. An allow rule names both. */
  service: foldedName.nullable(),
  tool: label.nullable(),
  bounds,
  /** Whether a restriction also holds for a call with arguments that it does not name. */
  otherArguments: z.boolean(),
};

export const ruleDraft = z.strictObject({
  kind: z.literal("rule"),
  effect: ruleFields.effect,
  service: ruleFields.service.default(null),
  tool: ruleFields.tool.default(null),
  bounds: bounds.default([]),
  otherArguments: z.boolean().optional(),
  expiresAt: time.nullish(),
});
export type RuleDraft = z.output<typeof ruleDraft>;

export const memoryDraft = z.discriminatedUnion("kind", [
  z.strictObject({
    kind: z.literal("note"),
    text: noteText,
    service: ruleFields.service.default(null),
    expiresAt: time.nullish(),
  }),
  ruleDraft,
]);
export type MemoryDraft = z.output<typeof memoryDraft>;

export const memoryChange = z
  .strictObject({
    ...ruleFields,
    kind: z.enum(MEMORY_KINDS),
    text: noteText,
    note: storableText(LIMITS.noteCharacters).nullable(),
    /** `now` goes by the server's clock. */
    expiresAt: z.union([time, z.literal("now")], { error: "must be an ISO time, now or null" }).nullable(),
    /** If sent, it must be the item's current one. */
    version: z.int(),
  })
  .partial();
export type MemoryChange = z.output<typeof memoryChange>;

export const memoryItem = z.object({
  id: z.string(),
  persona: z.string(),
  version: z.int(),
  kind: z.enum(MEMORY_KINDS),
  status: z.enum(MEMORY_STATUSES),
  text: z.string(),
  effect: z.enum([...EFFECTS, ...DECISIONS]).nullable(),
  service: z.string().nullable(),
  tool: z.string().nullable(),
  bounds,
  otherArguments: z.boolean(),
  /** It matches one call, whose secret or long value its bounds do not show. */
  pinned: z.boolean(),
  note: z.string().nullable(),
  actionId: z.string().nullable(),
  owner: z.string(),
  uses: z.int(),
  lastUsedAt: z.string().nullable(),
  createdAt: z.string(),
  expiresAt: z.string().nullable(),
  revokedAt: z.string().nullable(),
  revokedBy: z.string().nullable(),
});
export type MemoryItem = z.output<typeof memoryItem>;

export const memoryFilter = z.object({
  kind: z.enum(MEMORY_KINDS).optional(),
  /** Without it, all but the revoked. */
  status: z.enum(MEMORY_STATUSES).optional(),
  service: foldedName.optional(),
  q: z.string().max(200).optional(),
  cursor: z
    .string()
    .regex(/^\d{1,18}$/, "must be the `next` of an earlier page")
    .optional(),
  limit: z.coerce.number().int().min(1).max(LIMITS.pageSize).default(100),
});
export type MemoryFilter = z.output<typeof memoryFilter>;

const pageOf = <Item extends z.ZodType>(item: Item): z.ZodType<Page<z.output<Item>>> =>
  z.object({ items: z.array(item), next: z.string().nullable() });
export interface Page<Item> {
  items: Item[];
  next: string | null;
}
export const memoryPage = pageOf(memoryItem);

/** An item, with the latest actions that it spared an Ask. */
export const memoryRecord = memoryItem.extend({
  allowedCount: z.int(),
  allowed: z.array(z.object({ id: z.string(), text: z.string(), at: z.string() })),
});
export type MemoryRecord = z.output<typeof memoryRecord>;

export const persona = z.object({
  name: z.string(),
  preset: z.enum(PRESET_NAMES),
  rules: z.int(),
  notes: z.int(),
  precedents: z.int(),
});
export type Persona = z.output<typeof persona>;
export const personaPage = pageOf(persona);
export const personaChange = z.strictObject({ preset: z.enum(PRESET_NAMES).optional() });

export const personaFile = z.object({
  preset: z.enum(PRESET_NAMES).optional(),
  items: z.array(memoryDraft).max(MOST_IMPORTED),
  /** How many pinned or unreadable rules the export could not hold. */
  leftOut: z.int().optional(),
});
export type PersonaFile = z.output<typeof personaFile>;
export const importResult = z.object({ added: z.int(), skipped: z.int() });
export type ImportResult = z.output<typeof importResult>;

export const reach = z.object({ approved: z.int(), denied: z.int(), executed: z.int(), text: z.string() });
export const rulePreview = z.object({ text: z.string(), reach });
export type RulePreview = z.output<typeof rulePreview>;

export const scopeRequest = z.object({ decision: z.enum(["approve", "deny"]), args: optional(jsonObject) });
export type ScopeRequest = z.output<typeof scopeRequest>;
export const scope = rulePreview.extend({ scope: z.enum(SCOPE_NAMES), label: z.string(), days: z.number().nullable() });
export type OfferedScope = z.output<typeof scope>;
export const scopePage = pageOf(scope);

export const suggestion = rulePreview.extend({
  /** It changes with the rule, so that what is accepted is what was shown. */
  id: z.string(),
  persona: z.string(),
  service: z.string(),
  tool: z.string(),
  bounds,
  days: z.number(),
});
export type Suggestion = z.output<typeof suggestion>;
export const suggestionKey = z.object({ id: label, persona: foldedName, service: foldedName, tool: label });
export type SuggestionKey = z.output<typeof suggestionKey>;
export const suggestionPage = pageOf(suggestion);
export const suggestionFilter = z.object({ service: foldedName.optional(), persona: foldedName.optional() });
export type SuggestionFilter = z.output<typeof suggestionFilter>;

const mention = z.object({ id: z.string(), text: z.string() });
export const conflict = z.object({ allow: mention, against: mention, text: z.string() });
export type Conflict = z.output<typeof conflict>;
export const conflictPage = pageOf(conflict);

const nearMiss = mention.extend({ misses: z.array(z.string()) });
export type NearMiss = z.output<typeof nearMiss>;

export const trialRequest = z.object({
  service: foldedName,
  task: optional(z.string()),
  history: optional(z.array(step).max(LIMITS.historySteps)),
  action: z.object({ tool: label, args: optional(jsonObject).transform((args) => args ?? {}) }),
});
export type TrialRequest = z.output<typeof trialRequest>;
export const trial = z.object({
  /** What the persona's rules make of it; null leaves it to the guard. */
  effect: z.enum(EFFECTS).nullable(),
  rules: z.array(mention.extend({ effect: z.enum(EFFECTS) })),
  nearMisses: z.array(nearMiss),
  /** What the guard would read. */
  sentences: z.array(z.string()),
});
export type Trial = z.output<typeof trial>;

const similarDecision = z.object({
  id: z.string(),
  actionId: z.string(),
  decision: z.enum(DECISIONS),
  by: z.string(),
  at: z.string(),
  call: z.string(),
  note: z.string().nullable(),
  /** The arguments in which it differs from this action. */
  differs: z.array(z.string()),
});
export type SimilarDecision = z.output<typeof similarDecision>;

export const actionMemory = z.object({
  applied: z.array(z.object({ text: z.string(), memoryId: z.string().optional(), actionId: z.string().optional() })),
  sentences: z.array(z.string()),
  nearMisses: z.array(nearMiss),
  similar: z.array(similarDecision),
  /** This action's own denial. */
  denial: z.object({ id: z.string(), withdrawn: z.boolean(), mayWithdraw: z.boolean() }).nullable(),
  suggestions: z.array(suggestion),
});
export type ActionMemory = z.output<typeof actionMemory>;
