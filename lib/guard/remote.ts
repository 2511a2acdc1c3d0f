import { errorReply } from "@/lib/contract/error-reply";
import { validate } from "@/lib/contract/errors";
import {
  type ScoreReply,
  type ScoreRequest,
  scoreReply,
  type WordsReply,
  type WordsRequest,
  type WorkerHealth,
  wordsReply,
  workerHealth,
} from "@/lib/contract/worker";
import { shorten } from "@/lib/domain/wording";
import { exchange, jsonOf, within } from "./exchange";

export interface WorkerAddress {
  url: string;
  token?: string;
}

const HEALTH_SECONDS = 3;
const WORDS_SECONDS = 120;

function callWorker({ url, token }: WorkerAddress, path: string, seconds: number, body?: object): Promise<unknown> {
  return within(seconds, async (signal) => {
    const { status, text } = await exchange(url + path, token, signal, body).catch(() => {
      throw new Error(
        signal.aborted
          ? `it did not answer within ${Number(seconds.toFixed(2))} s`
          : "its worker is down or cannot be reached",
      );
    });
    if (status === 200) return jsonOf(text);
    const cause = errorReply.safeParse(jsonOf(text)).data?.error.message.replace(/\.$/, "");
    throw new Error(`its worker answered with status ${status}${cause ? ` (${shorten(cause, 200)})` : ""}`);
  });
}

/** One `POST /score`. Throws unless the reply is well formed and has a score for each snapshot. */
export async function requestScores(
  worker: WorkerAddress,
  request: ScoreRequest,
  seconds: number,
): Promise<ScoreReply> {
  const body = await callWorker(worker, "/score", seconds, { ...request, seconds });
  try {
    if (body === undefined) throw new Error("not JSON");
    const reply = validate(scoreReply, body);
    if (reply.scores.length !== request.snapshots.length) throw new Error("the number of scores is wrong");
    return reply;
  } catch (error) {
    throw new Error(`its reply was malformed (${(error as Error).message})`);
  }
}

/** One `POST /words`. */
export async function requestWords(worker: WorkerAddress, request: WordsRequest): Promise<WordsReply> {
  return wordsReply.parse(await callWorker(worker, "/words", WORDS_SECONDS, request));
}

/** One `GET /health`. Throws unless the worker is ready. The protocol promises only the status. */
export async function requestProfile(worker: WorkerAddress): Promise<WorkerHealth> {
  return workerHealth.safeParse(await callWorker(worker, "/health", HEALTH_SECONDS)).data ?? {};
}
