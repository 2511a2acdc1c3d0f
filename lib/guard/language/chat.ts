import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { SaysoError } from "@/lib/contract/errors";
import { exchange, jsonOf, type Reply } from "../exchange";
import { type ChatChoice, chatChoice } from "./top-tokens";

export interface ChatServer {
  /** Up to and including `/v1`. */
  url: string;
  key?: string;
}

const RETRIES = 3;
const FIRST_WAIT_SECONDS = 0.2;
const BUSY = [429, 502, 503];
/** For a caller that never hangs up. */
const LONGEST_SECONDS = 300;

const completion = z.object({ choices: z.tuple([chatChoice], chatChoice) });
const models = z.object({ data: z.array(z.object({ id: z.string() })) });

/** A status other than 200. The body may quote the prompt, so it is kept out of the message. */
export class Rejection extends SaysoError {
  constructor(readonly reply: Reply) {
    const advice = reply.status === 401 || reply.status === 403 ? " Check SAYSO_OPENAI_KEY." : "";
    super(
      reply.status === 429 ? "too_fast" : "unavailable",
      `Its model server answered with status ${reply.status}.${advice}`,
    );
  }

  blames(cause: RegExp): boolean {
    return [400, 413, 422, 500].includes(this.reply.status) && cause.test(this.reply.text);
  }
}

/** Waits out a busy server, as long as it asks for, while there is time. */
async function call(
  { url, key }: ChatServer,
  path: string,
  gone: AbortSignal,
  seconds: number,
  body?: object,
): Promise<unknown> {
  const end = Date.now() + seconds * 1000;
  const late = AbortSignal.timeout(Math.ceil(seconds * 1000));
  const signal = AbortSignal.any([gone, late]);
  for (let attempt = 0; ; attempt++) {
    const reply = await exchange(url + path, key, signal, body).catch(() => {
      throw new SaysoError(
        "unavailable",
        `Its model server ${late.aborted ? "did not answer in time" : "cannot be reached"}.`,
      );
    });
    if (reply.status === 200) return jsonOf(reply.text);
    const wait = 1000 * (Number(reply.headers["retry-after"]) || FIRST_WAIT_SECONDS * 2 ** attempt);
    if (!BUSY.includes(reply.status) || attempt === RETRIES || Date.now() + wait >= end) throw new Rejection(reply);
    await sleep(wait, undefined, { signal: gone });
  }
}

export async function complete(
  server: ChatServer,
  body: object,
  signal: AbortSignal,
  seconds = LONGEST_SECONDS,
): Promise<ChatChoice> {
  const reply = completion.safeParse(
    await call(server, "/chat/completions", signal, Math.min(seconds, LONGEST_SECONDS), body),
  );
  if (!reply.success) throw new SaysoError("unavailable", "Its model server's reply is not a chat completion.");
  return reply.data.choices[0];
}

export async function listModels(server: ChatServer, signal: AbortSignal): Promise<string[]> {
  return models.safeParse(await call(server, "/models", signal, 30)).data?.data.map(({ id }) => id) ?? [];
}
