import { z } from "zod";
import { isJsonObject, type JsonObject } from "@/lib/domain/json";

/** Passed through untouched: zod's own object types would drop a `__proto__` key. */
export const jsonObject = z.custom<JsonObject>(isJsonObject, "must be a JSON object").meta({ type: "object" });

/** Text that PostgreSQL can store as it is. */
export function storableText(max: number): z.ZodString {
  return z
    .string()
    .max(max)
    .refine((text) => text.isWellFormed() && !text.includes("\0"), "must not hold NUL or a lone surrogate");
}

/** An identifier that the caller chooses. */
export const label = storableText(200).min(1);

/** A service's or a persona's name. */
export const foldedName = storableText(200)
  .trim()
  .toLowerCase()
  .min(1)
  .refine((name) => !/^\.\.?$/.test(name), "must not be . or .., which a URL cannot hold");

/** Tools return anything; the guard reads it as text. */
export const observation = z
  .unknown()
  .optional()
  .transform((value) => (typeof value === "string" ? value : value == null ? "" : JSON.stringify(value)));

export const step = z.object({
  tool: z.string().min(1),
  args: jsonObject.nullish().transform((args) => args ?? {}),
  observation,
});

/** Many clients write null for a field that they leave out. */
export function optional<Schema extends z.ZodType>(
  schema: Schema,
): z.ZodOptional<
  z.ZodPipe<z.ZodNullable<Schema>, z.ZodTransform<z.output<Schema> | undefined, z.output<Schema> | null>>
> {
  return schema
    .nullable()
    .transform((value): z.output<Schema> | undefined => value ?? undefined)
    .optional();
}
