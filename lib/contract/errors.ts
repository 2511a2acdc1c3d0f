import type { z } from "zod";

/** Every error code, with its HTTP status. */
export const ERROR_STATUS = {
  not_json: 400,
  bad_request: 400,
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  method_not_allowed: 405,
  conflict: 409,
  too_large: 413,
  invalid: 422,
  too_fast: 429,
  internal: 500,
  unavailable: 503,
} as const;
export type ErrorCode = keyof typeof ERROR_STATUS;

/** A failure whose message is meant for the caller. `details` are further fields of the error on the wire. */
export class SaysoError extends Error {
  override readonly name = "SaysoError";

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly details: Record<string, unknown> = {},
  ) {
    super(message);
  }
}

function fieldName(path: PropertyKey[]): string {
  return path
    .map((key, index) => (typeof key === "number" ? `[${key}]` : `${index ? "." : ""}${String(key)}`))
    .join("");
}

/** Parses, or throws an error that names each wrong field. */
export function validate<Schema extends z.ZodType>(schema: Schema, value: unknown, whole = "body"): z.output<Schema> {
  const result = schema.safeParse(value, {
    error: (issue) => (issue.code === "invalid_type" && issue.input === undefined ? "is required" : undefined),
  });
  if (result.success) return result.data;
  const issues = result.error.issues
    .slice(0, 5)
    .map(({ path, message }) => ({ field: fieldName(path) || whole, message }));
  throw new SaysoError("invalid", issues.map(({ field, message }) => `${field}: ${message}`).join("; "), {
    field: issues[0]?.field,
  });
}
