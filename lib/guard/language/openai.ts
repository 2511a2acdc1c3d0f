import { modelProfile, type WorkerScore } from "@/lib/contract/worker";
import type { Snapshot } from "@/lib/domain/snapshot";
import { type Backend, WARM_UP } from "../backend";
import { WORDS_TOKENS, wordsOf } from "./answer";
import { type ChatServer, complete, listModels, Rejection } from "./chat";
import { readModelFile } from "./model-file";
import { DECISION_WORDS, type Message, promptFor } from "./prompt";
import { isThinking, routeOfAnswer, scoresOfChoice } from "./top-tokens";

export interface OpenAiServer extends ChatServer {
  /** Needed where the server has more than one. */
  model?: string;
  /** The path of the model's sayso.json. */
  file?: string;
}

/** Enough to get past an opening `**`, or to finish a word where there are no log-probabilities. */
const ANSWER_TOKENS = 4;
const THINKING_TOKENS = 2048;
const TOP_TOKENS = 20;
const LEAST_CHARACTERS = 500;
const WRITE_NOW = 'Now write only {"reasoning": "one sentence", "question": "what to ask the person"}.';

async function open(server: OpenAiServer, warming: AbortSignal): Promise<Backend> {
  const file = readModelFile(server.file);
  const offered = server.model ? [server.model] : await listModels(server, warming);
  const [model] = offered;
  if (!model || offered.length > 1)
    throw new Error(`It lists ${offered.slice(0, 10).join(", ") || "no models"}. Name one with --openai-model.`);
  const profile = { model, ...modelProfile.parse(file) };
  // vLLM otherwise strips the decision token from the text.
  const fixed = { model, temperature: 0, ...(file.tuned && { skip_special_tokens: false }) };
  /** Learnt in the warm-up, and fixed after it: no later action's text can turn the probabilities off. */
  const traits = { logprobs: true, thinks: false, warm: false };

  const score = async (snapshot: Snapshot, signal: AbortSignal, seconds?: number): Promise<WorkerScore> => {
    let { thinks } = traits;
    for (let { characters } = file; ; ) {
      const { messages, unread } = promptFor(snapshot, { ...file, characters });
      const wanted = traits.logprobs && { logprobs: true, top_logprobs: TOP_TOKENS };
      const body = { ...fixed, ...wanted, messages, max_tokens: thinks ? THINKING_TOKENS : ANSWER_TOKENS };
      try {
        const choice = await complete(server, body, signal, seconds);
        if (thinks || !isThinking(choice)) return { ...scoresOfChoice(choice), unread, wordsFollow: true };
        thinks = true;
        traits.thinks ||= !traits.warm;
      } catch (error) {
        if (!(error instanceof Rejection)) throw error;
        if (!traits.warm && traits.logprobs && error.blames(/logprob/i)) traits.logprobs = false;
        else if (characters > LEAST_CHARACTERS && error.blames(/context|too long/i))
          characters = Math.floor(characters / 2);
        else throw error;
      }
    }
  };

  const backend: Backend = {
    profile,
    device: "remote",
    async score({ snapshots, seconds }, signal) {
      return { ...profile, scores: await Promise.all(snapshots.map((snapshot) => score(snapshot, signal, seconds))) };
    },
    async words({ snapshot, route }, signal) {
      const followUp: Message[] = [
        { role: "assistant", content: DECISION_WORDS[route] },
        { role: "user", content: WRITE_NOW },
      ];
      const messages = [...promptFor(snapshot, file).messages, ...(file.tuned ? [] : followUp)];
      const max_tokens = WORDS_TOKENS + (traits.thinks ? THINKING_TOKENS : 0);
      const choice = await complete(server, { ...fixed, messages, max_tokens }, signal);
      // The chat API cannot start an answer for the model, and words for another route would mislead.
      return file.tuned && routeOfAnswer(choice) !== route ? {} : wordsOf(choice.message.content ?? "");
    },
  };
  await backend.score(WARM_UP, warming);
  traits.warm = true;
  return backend;
}

/** A model behind an OpenAI-compatible server, read through its log-probabilities. */
export function connectOpenAi(server: OpenAiServer): Promise<Backend> {
  return open(server, new AbortController().signal).catch((cause: Error) => {
    throw new Error(`The worker cannot use the model at ${new URL(server.url).host}. ${cause.message}`, { cause });
  });
}
