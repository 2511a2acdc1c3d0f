import { errorReply } from "@/lib/contract/error-reply";
import { readJson, writeJson } from "@/lib/contract/exact-json";
import { LIMITS } from "@/lib/contract/limits";

/** A status of 0 means that the server could not be reached. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly details: Record<string, unknown> = {},
  ) {
    super(message);
  }
}

/** Encodes what is put into a path: path`/services/${name}`. */
export function path(pieces: TemplateStringsArray, ...values: (string | number)[]): string {
  return String.raw(pieces, ...values.map(encodeURIComponent));
}

/** `?a=1&b=2`, without the empty values. */
export function queryString(values: Record<string, string | number | boolean | null | undefined>): string {
  const filled = Object.entries(values).filter(([, value]) => value != null && value !== "");
  return filled.length > 0 ? `?${new URLSearchParams(filled.map(([name, value]) => [name, String(value)]))}` : "";
}

/** Calls `/api/v1` with the console's session. Arguments keep their exact text both ways. */
export async function api<Reply>(
  method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE",
  to: string,
  body?: unknown,
): Promise<Reply> {
  const init =
    body === undefined
      ? { method }
      : { method, body: writeJson(body), headers: { "content-type": "application/json" } };
  const response = await fetch(`/api/v1${to}`, init).catch(() => {
    throw new ApiError(0, "Sayso cannot be reached.");
  });
  const isJson = response.headers.get("content-type")?.includes("json");
  const reply = isJson ? readJson(await response.text(), { nesting: LIMITS.nesting * 2 }) : null;
  if (response.ok && isJson) return reply as Reply;
  const error = errorReply.safeParse(reply).data?.error;
  throw new ApiError(response.status, error?.message ?? `The server answered with status ${response.status}.`, error);
}
