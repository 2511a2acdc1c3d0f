import type { IncomingMessage, ServerResponse } from "node:http";
import { SaysoError, validate } from "@/lib/contract/errors";
import { readJson } from "@/lib/contract/exact-json";
import { LIMITS } from "@/lib/contract/limits";
import { decodeUtf8, readBody, sendError, sendJson } from "@/lib/guard/transport";
import { type Actor, authorize } from "../actor";
import type { App } from "../app";
import { log } from "../log";
import { countError } from "../telemetry";
import { authenticate } from "./authenticate";
import type { Endpoint } from "./endpoint";
import { ENDPOINTS } from "./endpoints";
import { rateLimiter } from "./rate-limit";
import { router } from "./router";

/** Everything under /api but next-auth is answered ahead of Next.js, whose handlers cost several times as much. */
export function isApiPath(url = ""): boolean {
  return /^\/api\/(?!auth\/)/.test(url);
}

function readQuery(search: string): Record<string, string> {
  // `?status=&service=` filters by nothing.
  const entries = [...new URLSearchParams(search)].filter(([, value]) => value !== "");
  const odd = entries.find(([, value]) => value.includes("\0"));
  if (odd) throw new SaysoError("invalid", `${odd[0]}: must not hold NUL`);
  return Object.fromEntries(entries);
}

async function readJsonBody(request: IncomingMessage): Promise<unknown> {
  const text = decodeUtf8(await readBody(request, LIMITS.bodyBytes));
  return text === "" ? {} : readJson(text);
}

/** The one wrapper around every handler: who is calling, what they sent, and what went wrong. */
export function apiListener(app: App): (request: IncomingMessage, response: ServerResponse) => Promise<void> {
  const match = router(ENDPOINTS);
  const spend = rateLimiter(app.config.rateLimit);

  const admit = async ({ access }: Endpoint, request: IncomingMessage): Promise<Actor | null> => {
    if (access === "anyone") return null;
    const actor = await authenticate(app, request);
    spend(actor.id);
    if (access !== "authenticated") authorize(actor, access);
    return actor;
  };

  return async (request, response) => {
    const [pathname = "", ...search] = (request.url ?? "").split("?");
    try {
      const { endpoint, readParams } = match(request.method ?? "", pathname);
      const actor = await admit(endpoint, request);
      const params = readParams();
      const query = endpoint.query && validate(endpoint.query, readQuery(search.join("?")), "query");
      const body = endpoint.body && validate(endpoint.body, await readJsonBody(request));
      const reply = await endpoint.handle({ app, actor, params, query, body, request, response });
      if (typeof endpoint.reply !== "string") sendJson(response, 200, reply);
    } catch (error) {
      // The caller left in the middle of a download.
      if ((error as NodeJS.ErrnoException).code === "ERR_STREAM_PREMATURE_CLOSE" && response.destroyed) return;
      countError(error instanceof SaysoError ? error.code : "internal");
      if (error instanceof SaysoError) return sendError(response, error);
      log.error({ err: error, method: request.method, path: pathname }, "A request failed.");
      sendError(
        response,
        new SaysoError("internal", "Sayso failed to answer; its log has the cause. It is safe to try again."),
      );
    }
  };
}
