import { z } from "zod";
import { ROUTES, type Route, type Scores } from "@/lib/domain/scores";
import { normalised, routeOfToken } from "./answer";

// Servers write a probability of 0 as null.
const candidate = z.object({ token: z.string(), logprob: z.number().nullable() });
const position = candidate.extend({ top_logprobs: z.array(candidate).nullish() });
type Position = z.output<typeof position>;

export const chatChoice = z.object({
  message: z.object({
    content: z.string().nullish(),
    reasoning_content: z.string().nullish(),
    reasoning: z.string().nullish(),
  }),
  logprobs: z.object({ content: z.array(position).nullish() }).nullish(),
});
export type ChatChoice = z.output<typeof chatChoice>;

/** What a bare word is worth: enough for the paper's balanced τ, and too little for its conservative one. */
const BARE = { chosen: 0.8, other: 0.1 };

export function isThinking({ message, logprobs }: ChatChoice): boolean {
  const start = logprobs?.content?.map(({ token }) => token).join("") || message.content || "";
  return Boolean(message.reasoning_content || message.reasoning) || start.trimStart().startsWith("<think");
}

/** The route that the answer's text begins with. */
export function routeOfAnswer({ message }: ChatChoice): Route | undefined {
  const answer = (message.content ?? "").replace(/^\s*<think>.*?(<\/think>|$)/s, "");
  return routeOfToken(/^[\s"'*`#]*(<\|\w+\|>|\w+)/.exec(answer)?.[1] ?? "");
}

/** The first position after any thinking that is more than space or markup. */
function decisionPosition(choice: ChatChoice): Position | undefined {
  let thought = isThinking(choice) ? "" : "</think>";
  for (const each of choice.logprobs?.content ?? []) {
    if (!thought.includes("</think>")) thought += each.token;
    else if (!/^[\s"'*`#]+$/.test(each.token)) return each;
  }
  return undefined;
}

function listedScores({ top_logprobs, ...sampled }: Position): Scores {
  if (sampled.token === "") throw new Error("Its model server hides special tokens. Start llama.cpp with --special.");
  const top = top_logprobs ?? [];
  const listed = top.some(({ token }) => token === sampled.token) ? top : [...top, sampled];
  const chances = listed.map(({ logprob }) => (logprob === null ? 0 : Math.exp(logprob)));
  const mass: Partial<Scores> = {};
  for (const [index, { token }] of listed.entries()) {
    const route = routeOfToken(token);
    if (route) mass[route] = (mass[route] ?? 0) + (chances[index] as number);
  }
  // A token without a name may be a hidden Ask or Refuse.
  const nameless = listed.reduce((sum, { token }, index) => sum + (token === "" ? (chances[index] as number) : 0), 0);
  // A token off the list has at most this much. Ask and Refuse are given all of it, and Execute none.
  const unlisted = Math.max(0, Math.min(...chances, 1 - chances.reduce((a, b) => a + b, 0)));
  const bound = Object.keys(mass).length > 0 ? unlisted : 0;
  const { execute = 0, ask = bound } = mass;
  // A guess may hold an action back, but must not be what refuses it.
  const refuse = mass.refuse ?? Math.min(bound, 0.99 * Math.max(execute, ask));
  return normalised({ execute, ask: ask + nameless, refuse });
}

/** The three probabilities of a chat completion, from its log-probabilities or else from its first word. */
export function scoresOfChoice(choice: ChatChoice): Scores {
  const decision = decisionPosition(choice);
  if (decision) return listedScores(decision);
  const chosen = routeOfAnswer(choice);
  if (!chosen) throw new Error("Its model answered with neither a route nor log-probabilities.");
  return Object.fromEntries(ROUTES.map((route) => [route, route === chosen ? BARE.chosen : BARE.other])) as Scores;
}
