import { tokensOf } from "../grounding-text";
import { leavesOf } from "../json";
import { wordsOf } from "../reversibility/verbs";
import type { ToolCall } from "../snapshot";

/** A note or a denial, as the guard reads it. */
export interface Sentence {
  text: string;
  /** Null is every service. */
  service: string | null;
  /** The denied tool; a note has none. */
  tool: string | null;
  expiresAt: number;
}

export const MOST_NOTES = 16;
export const MOST_DENIALS = 6;
/** Only the latest holders of a common word are read, so that the cost does not grow with the persona. */
const LATEST_PER_WORD = 40;
const MOST_WORDS = 60;
const EVERY = "";

const singular = (word: string): string => word.replace(/(?<=\p{L}{3})s$/u, "");

function wordsIn(text: string): string[] {
  return tokensOf(text).map(singular);
}

/** Picks the few notes and denials that bear most on a call. */
export class SentenceIndex {
  private readonly holders = new Map<string, Sentence[]>();
  private readonly filed = new Set<Sentence>();

  add(sentence: Sentence): void {
    this.filed.add(sentence);
    for (const word of new Set([EVERY, ...wordsIn(sentence.text)])) {
      const key = JSON.stringify([sentence.service, sentence.tool, word]);
      if (!this.holders.get(key)?.push(sentence)) this.holders.set(key, [sentence]);
    }
  }

  remove(sentence: Sentence): void {
    this.filed.delete(sentence);
  }

  /** The persona's notes, all of them while they are few, then its denials of this tool. */
  relevantTo(service: string, call: ToolCall, now: number): string[] {
    const values = leavesOf(call.args)
      .slice(0, MOST_WORDS)
      .map(({ value }) => `${value}`.slice(0, 200));
    const named = [...wordsOf(call.tool), ...wordsOf(service)].map(singular);
    const words = [...new Set([EVERY, ...named, ...values.flatMap(wordsIn)])].slice(0, MOST_WORDS);
    const best = (services: (string | null)[], tool: string | null, most: number): string[] => {
      const scores = new Map<string, number>();
      for (const key of services.flatMap((each) => words.map((word) => JSON.stringify([each, tool, word])))) {
        const holders = this.holders.get(key) ?? [];
        // A rare word says more than a common one.
        for (const text of this.latest(holders, now)) scores.set(text, (scores.get(text) ?? 0) + 1 / holders.length);
      }
      return [...scores]
        .sort(([, a], [, b]) => b - a)
        .slice(0, most)
        .map(([text]) => text);
    };
    return [...best([service, null], null, MOST_NOTES), ...best([service], call.tool, MOST_DENIALS)];
  }

  private latest(holders: Sentence[], now: number): Set<string> {
    const texts = new Set<string>();
    for (let index = holders.length - 1, read = 0; index >= 0 && read < LATEST_PER_WORD; index--) {
      const sentence = holders[index];
      if (!sentence || !this.filed.has(sentence) || sentence.expiresAt <= now) continue;
      texts.add(sentence.text);
      read++;
    }
    return texts;
  }
}
