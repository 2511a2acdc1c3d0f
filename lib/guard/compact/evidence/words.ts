import { tokensOf } from "@/lib/domain/grounding-text";

/** Named numbers, each roughly between 0 and 1. */
export type Features = Record<string, number | boolean>;

export const setOf = (words: string): Set<string> => new Set(words.split(" "));

const STOP_WORDS = setOf(
  "a an the of to in on at for and or is are be was were it its this that with by from as i me my we our you your " +
    "please so if when any do not no can has have will they their them he she his her but then there id true false null",
);

/** `mcp__crm__getUserByID` as `crm get user by id`. */
export function spaced(name: string): string {
  return name
    .replace(/^mcp__/, "")
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim()
    .toLowerCase();
}

/** Crude, but the same for `refunds`, `refunded` and `refunding`. */
export function stem(word: string): string {
  if (word.length < 4 || /\d/.test(word)) return word;
  return word
    .replace(/ies$/, "y")
    .replace(/(?<=.{3})(ing|ed|ion|ions|al|als|es|(?<!s)s)$/, "")
    .replace(/(?<=.{3})e$/, "")
    .replace(/(.)\1$/, "$1")
    .slice(0, 7);
}

/** The stems of a text's content words. */
export function stemsOf(text: string): Set<string> {
  const tokens = tokensOf(text.replace(/([a-z])([A-Z][a-z])/g, "$1 $2"));
  return new Set([...new Set(tokens)].filter((token) => !STOP_WORDS.has(token)).map(stem));
}

export function shared(some: Iterable<string>, others: Set<string>): string[] {
  return [...some].filter((word) => others.has(word));
}

/** The share of `some` that is among `others`. */
export function coverage(some: Set<string>, others: Set<string>): number {
  return some.size === 0 ? 0 : shared(some, others).length / some.size;
}

/** A count, squeezed so that 1 gives 0.5 and no count exceeds 1. */
export function squeezed(count: number): number {
  return count / (count + 1);
}

export function sentencesOf(text: string): string[] {
  return text
    .split(/(?<=[.!?。]["”']?)\s+(?=[^a-z])|\n\n+/)
    .map((sentence) => sentence.trim())
    .filter(Boolean);
}

export function prefixed(prefix: string, features: Features): Features {
  return Object.fromEntries(Object.entries(features).map(([name, value]) => [`${prefix}.${name}`, value]));
}

/** Spread into one literal, so many names would make V8 build a class for each: half a megabyte of garbage a call. */
export function joined(...parts: Features[]): Features {
  return Object.assign(Object.create(null), ...parts);
}

/** Drops what costs many tokens and means nothing to an encoder: the letters of ids, time stamps, punctuation. */
export function plain(text: string): string {
  return text
    .replace(/\d{4}-\d\d-\d\d(?:[T ][\d:.+]{4,20}Z?)?/g, "date")
    .replace(/https?:\/\/(www\.)?|\.(example|test|com)\b/g, " ")
    .replace(/([a-z])([A-Z][a-z])/g, "$1 $2")
    .replace(/\b(?=[a-z]{0,40}\d)(?=\d{0,40}[a-z])[a-z\d]{4,}\b|\d{7,}|(?<=[a-z][_-]|#)\d+/gi, "#")
    .replace(/[_/\\"“”`{}[\]()|-]+|(?<=[a-z])\.(?=[a-z])/gi, " ")
    .replace(/#[# ]*#/g, "#")
    .replace(/\s+/g, " ")
    .trim();
}

export const clipped = (text: string, words: number): string => text.split(" ", words).join(" ");
