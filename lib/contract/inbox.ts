import { z } from "zod";
import { actionConditions, MOST_IDS } from "./action-list";
import { action } from "./actions";
import { jsonObject, label, optional, storableText } from "./fields";
import { LIMITS } from "./limits";
import { assessment } from "./reversibility";

/** The inbox holds the oldest Asks, up to this many. */
export const INBOX_SIZE = 20_000;

export const inboxFilter = actionConditions.omit({ status: true });

/** Oldest first. */
export const inboxIds = z.object({ ids: z.array(z.string()) });
export type InboxIds = z.output<typeof inboxIds>;

export const inboxCount = z.object({ pending: z.int() });
export type InboxCount = z.output<typeof inboxCount>;

/** An action with all that a reviewer needs to judge it. */
export const actionDetail = z.object({
  action,
  task: z.string(),
  history: z.array(z.object({ tool: z.string(), args: jsonObject, observation: z.string() })),
  /** What the guard read of the persona's memory. */
  memory: z.array(z.string()),
  description: z.string().optional(),
  schema: jsonObject.optional(),
  /** The agent's own call, after an edit. Only under an `args` key do numbers keep their exact text. */
  proposed: z.object({ args: jsonObject }).nullable(),
  /** For an Ask, the latest other call of this tool that a person approved for this persona. */
  lastApproved: z.object({ id: z.string(), args: jsonObject, by: z.string(), at: z.string() }).nullable(),
  /** The Ask that an admin made of this refused action. */
  reopenedAs: z.string().nullable(),
  /** What its tool returned. */
  observation: z.string().nullable(),
  events: z.array(z.object({ id: z.string(), type: z.string(), at: z.string(), by: z.string() })),
});
export type ActionDetail = z.output<typeof actionDetail>;

export const presence = z.object({ viewer: z.string() });
export type Presence = z.output<typeof presence>;

export const editToCheck = z.object({ args: jsonObject });
export const editCheck = z.object({ problems: z.array(z.string()), reversibility: assessment });
export type EditCheck = z.output<typeof editCheck>;

export const bulkDenial = z.object({
  ids: z.array(label).min(1).max(MOST_IDS),
  note: optional(storableText(LIMITS.noteCharacters)),
});
export type BulkDenial = z.output<typeof bulkDenial>;

export const bulkResult = z.object({
  denied: z.array(z.string()),
  skipped: z.array(z.object({ id: z.string(), message: z.string() })),
});
export type BulkResult = z.output<typeof bulkResult>;
