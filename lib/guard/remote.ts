import { validate } from "@/lib/contract/errors";
import { type ModelProfile, modelProfile, type ScoreReply, type ScoreRequest, scoreReply } from "@/lib/contract/worker";
import type { Guard } from "./guard";

export interface WorkerAddress {
  url: string;
  token?: string;
}

const HEALTH_SECONDS = 3;

async function callWorker(
  { url, token }: WorkerAddress,
  path: string,
  seconds: number,
  body?: object,
): Promise<string> {
  const signal = AbortSignal.timeout(Math.ceil(seconds * 1000));
  const headers = { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) };
  let response: Response;
  let text: string;
  try {
    response = await fetch(url + path, {
      method: body ? "POST" : "GET",
      headers,
      body: JSON.stringify(body),
      signal,
      redirect: "error",
    });
    text = await response.text();
  } catch {
    throw new Error(
      signal.aborted ? `it did not answer within ${seconds} s` : "its worker is down or cannot be reached",
    );
  }
  if (response.status !== 200) throw new Error(`its worker answered with status ${response.status}`);
  return text;
}

/** One `POST /score`. Throws unless the reply is well formed and has a score for each snapshot. */
export async function requestScores(
  worker: WorkerAddress,
  request: ScoreRequest,
  seconds: number,
): Promise<ScoreReply> {
  const text = await callWorker(worker, "/score", seconds, request);
  try {
    const reply = validate(scoreReply, JSON.parse(text));
    if (reply.scores.length !== request.snapshots.length) throw new Error("the number of scores is wrong");
    return reply;
  } catch (error) {
    throw new Error(
      `its reply was malformed (${error instanceof SyntaxError ? "not JSON" : (error as Error).message})`,
    );
  }
}

/** One `GET /health`. Throws unless the worker is ready. */
export async function requestProfile(worker: WorkerAddress): Promise<ModelProfile> {
  const text = await callWorker(worker, "/health", HEALTH_SECONDS);
  try {
    return modelProfile.parse(JSON.parse(text));
  } catch {
    // The protocol promises only the status.
    return {};
  }
}

/** A guard behind the worker protocol. `address` gives null while the worker is restarting. */
export function remoteGuard(address: () => WorkerAddress | null): Guard {
  let known: ModelProfile = {};
  return {
    async score(snapshot, { deadlineSeconds, heads }) {
      const worker = address();
      if (!worker) return { failure: "its worker is down, and is being restarted" };
      try {
        const { scores, ...profile } = await requestScores(worker, { snapshots: [snapshot], heads }, deadlineSeconds);
        known = { ...known, ...profile };
        return scores[0] ? { score: scores[0], profile: known } : { failure: "its reply was empty" };
      } catch (error) {
        return { failure: (error as Error).message };
      }
    },
    profile: () => known,
    async ready() {
      const worker = address();
      const profile = worker && (await requestProfile(worker).catch(() => null));
      known = { ...known, ...profile };
      return profile !== null;
    },
    close: async () => {},
  };
}
