import { createServer, type IncomingMessage, type Server } from "node:http";
import { SaysoError, validate } from "@/lib/contract/errors";
import { readJson } from "@/lib/contract/exact-json";
import { LIMITS } from "@/lib/contract/limits";
import { type ModelProfile, type ScoreReply, type ScoreRequest, scoreRequest } from "@/lib/contract/worker";
import { bearerToken, decodeUtf8, readBody, sameSecret, sendError, sendJson } from "./transport";

export interface Backend {
  profile: ModelProfile;
  score(request: ScoreRequest): Promise<ScoreReply>;
}

/** The worker protocol over one back end. */
export function createWorkerServer(backend: Backend, token?: string): Server {
  const answer = async (request: IncomingMessage): Promise<object> => {
    if (token && !sameSecret(bearerToken(request) ?? "", token)) {
      throw new SaysoError("unauthenticated", "Send SAYSO_WORKER_TOKEN as a bearer token.");
    }
    const asked = `${request.method} ${request.url}`;
    if (asked === "GET /health") return backend.profile;
    if (asked !== "POST /score") throw new SaysoError("not_found", "A worker answers POST /score and GET /health.");
    // Room for an action at the server's limits, with its history and the wrapping around it.
    const text = decodeUtf8(await readBody(request, LIMITS.bodyBytes * 4));
    return backend.score(validate(scoreRequest, readJson(text, { nesting: LIMITS.nesting + 8 })));
  };
  return createServer((request, response) => {
    answer(request).then(
      (reply) => sendJson(response, 200, reply),
      (error: Error) =>
        sendError(response, error instanceof SaysoError ? error : new SaysoError("internal", error.message)),
    );
  });
}
