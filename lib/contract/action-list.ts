import { z } from "zod";
import { STATUSES } from "@/lib/domain/status";
import { action } from "./actions";
import { foldedName } from "./fields";
import { LIMITS } from "./limits";

export const actionFilter = z.object({
  status: z.enum(STATUSES).optional(),
  service: foldedName.optional(),
  cursor: z
    .string()
    .regex(/^\d{1,18}$/, "must be the `next` of an earlier page")
    .optional(),
  limit: z.coerce.number().int().min(1).max(LIMITS.pageSize).default(100),
});
export type ActionFilter = z.output<typeof actionFilter>;

export const actionPage = z.object({ items: z.array(action), next: z.string().nullable() });
export type ActionPage = z.output<typeof actionPage>;
