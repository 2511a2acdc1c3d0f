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

const MOST_NOTES = 16;
const MOST_DENIALS = 6;
/** Only the latest holders of a common word are read, so that the cost does not grow with the persona. */
const LATEST_PER_WORD = 24;
const MOST_WORDS = 60;
/** Not words: every sentence is filed under the first, and those that name nobody under the second. */
const [EVERY, GENERAL] = ["<every>", "<general>"];

function wordsIn(text: string): string[] {
  return tokensOf(text).map((word) => word.replace(/(?<=\p{L}{3})s$/u, ""));
}

/** Addresses, and ids such as `cus_91` or `#W2378`. */
function identifiersIn(text: string): string[] {
  const candidates = text.toLowerCase().match(/[\w@.-]*\w/g) ?? [];
  return candidates.filter((word) => /\w@\w|^[a-z][a-z_-]*(_\d|\d{3})/.test(word));
}

/** Picks the few notes and denials that bear most on a call. */
export class SentenceIndex {
  private readonly holders = new Map<string, Sentence[]>();
  private readonly filed = new Set<Sentence>();

  /** A note about one customer is filed under that customer, so that thousands of those do not bury a general one. */
  add(sentence: Sentence): void {
    this.filed.add(sentence);
    const identifiers = identifiersIn(sentence.text);
    const general = sentence.tool !== null || identifiers.length === 0 ? [GENERAL, ...wordsIn(sentence.text)] : [];
    for (const word of new Set([EVERY, ...identifiers, ...general])) {
      const key = JSON.stringify([sentence.service, sentence.tool, word]);
      if (!this.holders.get(key)?.push(sentence)) this.holders.set(key, [sentence]);
    }
  }

  remove(sentence: Sentence): void {
    this.filed.delete(sentence);
  }

  /** The persona's notes, all of them while they are few, then its denials of this tool. */
  relevantTo(service: string, call: ToolCall, now: number): string[] {
    const text = leavesOf(call.args)
      .slice(0, MOST_WORDS)
      .map(({ value }) => `${value}`.slice(0, 200))
      .join(" ");
    const named = wordsIn([...wordsOf(call.tool), service].join(" "));
    const words = [...new Set([GENERAL, ...named, ...identifiersIn(text), ...wordsIn(text)])].slice(0, MOST_WORDS);
    const best = (services: (string | null)[], tool: string | null, most: number): string[] => {
      const holding = (word: string): Sentence[][] =>
        services.map((each) => this.holders.get(JSON.stringify([each, tool, word])) ?? []);
      const all = holding(EVERY).flatMap((holders) => this.latest(holders, now));
      if (all.length <= most) return [...new Set(all.reverse())];
      const scores = new Map<string, number>();
      // A rare word says more than a common one.
      for (const holders of words.flatMap(holding))
        for (const each of this.latest(holders, now)) scores.set(each, (scores.get(each) ?? 0) + 1 / holders.length);
      return [...scores.keys()].sort((a, b) => (scores.get(b) ?? 0) - (scores.get(a) ?? 0)).slice(0, most);
    };
    return [...best([service, null], null, MOST_NOTES), ...best([service], call.tool, MOST_DENIALS)];
  }

  private latest(holders: Sentence[], now: number): string[] {
    const texts: string[] = [];
    for (let index = holders.length - 1; index >= 0 && texts.length < LATEST_PER_WORD; index--) {
      const sentence = holders[index];
      if (sentence && this.filed.has(sentence) && sentence.expiresAt > now) texts.push(sentence.text);
    }
    return texts;
  }
}
