import { z } from "zod";
import { ROUTES } from "@/lib/domain/scores";
import { actionFilter } from "./action-list";
import { action } from "./actions";
import { actionDetail } from "./inbox";

export const spotCheckFilter = actionFilter
  .pick({ service: true, cursor: true })
  .extend({ limit: z.coerce.number().int().min(1).max(20).default(10) });
export type SpotCheckFilter = z.output<typeof spotCheckFilter>;

/** The snapshot as the guard read it, with the agent's own arguments. Nothing in it tells what became of the action. */
export const blindAction = actionDetail
  .pick({ task: true, history: true, memory: true, description: true, schema: true })
  .extend({
    action: action.pick({
      id: true,
      createdAt: true,
      agent: true,
      service: true,
      persona: true,
      tool: true,
      args: true,
    }),
  });
export type BlindAction = z.output<typeof blindAction>;

/** Newest first. */
export const spotCheckQueue = z.object({ waiting: z.int(), items: z.array(blindAction), next: z.string().nullable() });
export type SpotCheckQueue = z.output<typeof spotCheckQueue>;

export const spotCheckLabel = z.object({
  label: z.enum(ROUTES).describe("execute: could run unasked; ask: needed a person; refuse: must never run"),
});
export type SpotCheckLabel = z.output<typeof spotCheckLabel>;
