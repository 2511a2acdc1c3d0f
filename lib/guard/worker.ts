import { setMaxListeners } from "node:events";
import { createServer, type IncomingMessage, type Server } from "node:http";
import { SaysoError, validate } from "@/lib/contract/errors";
import { readJson } from "@/lib/contract/exact-json";
import { LIMITS } from "@/lib/contract/limits";
import { type BackendName, scoreRequest, type WorkerHealth, wordsRequest } from "@/lib/contract/worker";
import type { Backend } from "./backend";
import { bearerToken, decodeUtf8, readBody, sameSecret, sendError, sendJson } from "./transport";

export type Backends = Partial<Record<BackendName, Backend>>;

/** The worker protocol. `fallback` scores the requests that name no back end. */
export function createWorkerServer(backends: Backends, fallback: BackendName, token?: string): Server {
  const choose = (name = fallback): Backend => {
    const backend = backends[name];
    if (!backend)
      throw new SaysoError("invalid", `It has no ${name} back end, only ${Object.keys(backends).join(", ")}.`);
    return backend;
  };
  const health = (): WorkerHealth => ({
    ...choose().profile,
    backends: Object.entries(backends).map(([name, { profile, device, deviceReason, queue }]) => ({
      name,
      ...profile,
      device,
      deviceReason,
      queue: queue?.(),
    })),
  });

  const answer = async (request: IncomingMessage, signal: AbortSignal): Promise<object> => {
    if (token && !sameSecret(bearerToken(request) ?? "", token)) {
      throw new SaysoError("unauthenticated", "Send SAYSO_WORKER_TOKEN as a bearer token.");
    }
    const asked = `${request.method} ${request.url}`;
    if (asked === "GET /health") return health();
    if (asked !== "POST /score" && asked !== "POST /words")
      throw new SaysoError("not_found", "A worker answers POST /score, POST /words and GET /health.");
    // Room for an action at the server's limits, with its history and the wrapping around it.
    const body = readJson(decodeUtf8(await readBody(request, LIMITS.bodyBytes * 4)), { nesting: LIMITS.nesting + 8 });
    if (asked === "POST /words") {
      const wanted = validate(wordsRequest, body);
      return choose(wanted.backend).words?.(wanted, signal) ?? {};
    }
    const wanted = validate(scoreRequest, body);
    return choose(wanted.backend).score(wanted, signal);
  };

  return createServer((request, response) => {
    const caller = new AbortController();
    // Each snapshot of a large request may listen.
    setMaxListeners(0, caller.signal);
    response.once("close", () => response.writableEnded || caller.abort());
    answer(request, caller.signal).then(
      (reply) => sendJson(response, 200, reply),
      (error: Error) =>
        sendError(response, error instanceof SaysoError ? error : new SaysoError("internal", error.message)),
    );
  });
}
