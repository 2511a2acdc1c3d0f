import { z } from "zod";
import { type Assessment, TIERS } from "@/lib/domain/reversibility/assess";
import { BOTTLENECKS } from "@/lib/domain/reversibility/search";
import { jsonObject, label, optional } from "./fields";

const MAX_BATCH = 200;

export const undoStep = z.object({
  tool: z.string(),
  args: jsonObject,
  /** What its arguments still wait for. It can be run only when this is empty. */
  missing: z.array(z.string()),
  /** The place in the batch of the call that it undoes. */
  index: z.int(),
  undoes: z.string(),
  undoer: z.string(),
  tier: z.enum(["T1", "T2", "T3"]),
  phi: z.number(),
  loss: z.number(),
  lossClass: z.string().nullable(),
});

export const assessment = z.object({
  annotated: z.boolean(),
  mutates: z.boolean(),
  passes: z.boolean(),
  phi: z.number(),
  tier: z.enum(TIERS),
  undo: z.array(undoStep),
  bottleneck: z.enum(BOTTLENECKS).nullable(),
  loss: z.number(),
  stake: z.number().nullable(),
  text: z.string(),
}) satisfies z.ZodType<Assessment>;

export const undoPlanRequest = z.object({
  actions: z
    .array(
      z.object({
        tool: label,
        args: optional(jsonObject).transform((args) => args ?? {}),
        description: optional(z.string()),
        schema: optional(jsonObject),
      }),
    )
    .max(MAX_BATCH),
  state: optional(jsonObject),
});
export type UndoPlanRequest = z.output<typeof undoPlanRequest>;

/** How to take back one write that was let through. */
export const actionUndo = z.object({
  actionId: z.string(),
  service: z.string(),
  persona: z.string(),
  run: z.string(),
  tool: z.string(),
  /** The call in words, with secrets masked. */
  call: z.string(),
  /** `ready` has steps to run. `impossible` has no plan, or one that lacks a value. `unknown` may not have run. */
  state: z.enum(["ready", "undone", "impossible", "unknown"]),
  text: z.string(),
  /** The steps still to run, in order. Submitting each under its key lets Sayso know that it is this undo. */
  steps: z.array(undoStep.extend({ idempotencyKey: z.string() })),
});
export type ActionUndo = z.output<typeof actionUndo>;

/** Newest first. */
export const undoList = z.object({ items: z.array(actionUndo) });
export type UndoList = z.output<typeof undoList>;

export const consentRequest = z.object({
  /** The end user's own words, in reply to this action's question. */
  reply: z.string().max(10_000),
  digest: optional(z.string()),
});
export type ConsentRequest = z.output<typeof consentRequest>;
