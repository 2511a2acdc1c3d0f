import { z } from "zod";
import { ROLES } from "@/lib/domain/roles";
import { email, password } from "./people";

export const me = z.object({ id: z.string(), name: z.string(), role: z.enum(ROLES), services: z.array(z.string()) });
export type Me = z.output<typeof me>;

export const setupRequest = z.object({ token: z.string().max(200), email, password });
export type SetupRequest = z.output<typeof setupRequest>;

export const health = z.object({ status: z.literal("ok"), model: z.string().nullable() });
