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

export const person = user.extend({ createdAt: z.string(), disabled: z.boolean() });
export type Person = z.output<typeof person>;

export const personList = z.object({ items: z.array(person) });

/** A new role or password, or disabling, ends the person's sessions. */
export const personChange = z
  .strictObject({ role: z.enum(PERSON_ROLES), services: z.array(foldedName), password, disabled: z.boolean() })
  .partial();
export type PersonChange = z.output<typeof personChange>;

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

export const apiKey = createdKey.omit({ key: true }).extend({
  /** The key's first characters. */
  hint: z.string(),
  services: z.array(z.string()),
  personas: z.array(z.string()),
  persona: z.string(),
  createdAt: z.string(),
  revokedAt: z.string().nullable(),
  /** Until when the secret from before a rotation still works. */
  graceUntil: z.string().nullable(),
});
export type ApiKey = z.output<typeof apiKey>;

export const keyList = z.object({ items: z.array(apiKey) });

export const keyChange = z
  .strictObject({ services: z.array(foldedName), personas: z.array(foldedName), persona: foldedName })
  .partial();
export type KeyChange = z.output<typeof keyChange>;

const LONGEST_GRACE = 30 * 24 * 3600;

export const rotation = z.strictObject({
  graceSeconds: z.int().min(0).max(LONGEST_GRACE).default(0).describe("How long the old secret still works"),
});
export type Rotation = z.output<typeof rotation>;
