import { z } from "zod";
import { PERSON_ROLES, ROLES } from "@/lib/domain/roles";
import { foldedName, label } from "./fields";

export const email = z
  .string()
  .trim()
  .toLowerCase()
  .max(254)
  .regex(/^[^\s@\p{C}]+@[^\s@\p{C}]+$/u, "must be an e-mail address");
export const password = z.string().min(8, "must have at least 8 characters").max(1_000);

export const newUser = z.object({
  email,
  role: z.enum(PERSON_ROLES),
  password,
  services: z.array(foldedName).default([]),
});
export type NewUser = z.output<typeof newUser>;

export const user = z.object({
  id: z.string(),
  email: z.string(),
  role: z.enum(PERSON_ROLES),
  services: z.array(z.string()),
});
export type User = z.output<typeof user>;

export const newKey = z.object({
  name: label,
  role: z.enum(ROLES),
  services: z.array(foldedName).default([]),
  personas: z.array(foldedName).default([]),
  persona: foldedName.optional(),
});
export type NewKey = z.output<typeof newKey>;

/** The only time that a key is shown. */
export const createdKey = z.object({ id: z.string(), name: z.string(), role: z.enum(ROLES), key: z.string() });
export type CreatedKey = z.output<typeof createdKey>;
