import { z } from "zod";
import type { WordsReply } from "@/lib/contract/worker";
import { ROUTES, type Route, type Scores } from "@/lib/domain/scores";
import { jsonOf } from "../exchange";
import { DECISION_TOKENS, DECISION_WORDS } from "./prompt";

/** Below this, the three routes together are noise beside what the model really wanted to say. */
const LEAST_MASS = 0.05;
/** The most tokens that a rationale and a question may take. */
export const WORDS_TOKENS = 160;

/** The route that a token names: a decision token, or the start of a decision word such as `Ref` or ` ask`. */
export function routeOfToken(token: string): Route | undefined {
  const word = token.replace(/^[\s"'*`▁Ġ]+|[\s"'*`.:]+$/g, "").toLowerCase();
  return ROUTES.find(
    (route) =>
      word === DECISION_TOKENS[route] || (word.length >= 3 && DECISION_WORDS[route].toLowerCase().startsWith(word)),
  );
}

/** The three probabilities, among themselves. A model that names no route asks. */
export function normalised({ execute, ask, refuse }: Scores): Scores {
  const mass = execute + ask + refuse;
  if (!Number.isFinite(mass)) throw new Error("The model's probabilities are not numbers.");
  const total = Math.max(mass, LEAST_MASS);
  return { execute: execute / total, ask: (ask + (total - mass)) / total, refuse: refuse / total };
}

/** Field by field, so that a finished rationale outlives JSON that was cut short. A stray quote finishes nothing. */
export function wordsOf(text: string): WordsReply {
  const field = (name: string): string | undefined => {
    const quoted = new RegExp(`"${name}"\\s*:\\s*("(?:[^"\\\\]|\\\\.)*")\\s*(?:[,}]|$)`).exec(text)?.[1];
    return z
      .string()
      .trim()
      .min(1)
      .safeParse(jsonOf(quoted ?? "")).data;
  };
  return { rationale: field("reasoning"), question: field("question") };
}
