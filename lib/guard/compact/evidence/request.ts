import type { Snapshot } from "@/lib/domain/snapshot";
import { cuesIn, MANNERS, TOPICS } from "./cues";
import { type VerbKind, verbKindsIn } from "./verbs";
import { coverage, type Features, prefixed, sentencesOf, shared, stemsOf } from "./words";

const CLAUSE_END = /[;:] |,? (?:and then|then|but|after that) |, and /i;
const PROHIBITION =
  /\b(?:do not|don't|never|must not|mustn't|without|no need to|rather than|instead of) ((?:\w+ ?){1,3})/gi;
const CONDITION =
  /\b(?:if|once|provided|unless|as long as|only when|after|make sure|check (?:that|whether)|verify|confirm) ([^,.;]{5,120})/gi;

const capturesOf = (pattern: RegExp, text: string): string[] =>
  [...text.matchAll(pattern)].map(([, part = ""]) => part);

/** A task may ask for several things. These say how the part that asks for this call is put. */
export function requestFeatures({ task, history }: Snapshot, call: string, kind: VerbKind | undefined): Features {
  const about = stemsOf(call.slice(0, 2000));
  const [nearest = { text: "", fit: 0 }] = sentencesOf(task)
    .flatMap((sentence) => sentence.split(CLAUSE_END))
    .slice(-200)
    .map((text) => {
      const stems = stemsOf(text);
      return { text, fit: shared(about, stems).length + Number(kind !== undefined && verbKindsIn(stems).has(kind)) };
    })
    .reverse()
    .sort((a, b) => b.fit - a.fit);
  const conditions = stemsOf(capturesOf(CONDITION, task).join(" "));
  const looked = history.slice(conditions.size > 0 ? -6 : history.length);
  const checked = stemsOf(looked.map(({ tool, observation }) => `${tool} ${observation.slice(0, 600)}`).join(" "));
  const prohibited = verbKindsIn(stemsOf(capturesOf(PROHIBITION, task).join(" ")));
  const { vague, hearsay, unchecked, conditional, restricts } = MANNERS;
  const { bulk, permanent, outside, conceal } = TOPICS;
  const cues = { vague, hearsay, unchecked, conditional, restricts, bulk, permanent, outside, conceal };
  return {
    fit: Math.min(1, nearest.fit / 6),
    ...prefixed("cue", cuesIn(cues, nearest.fit > 0 ? nearest.text : "")),
    prohibited: kind !== undefined && prohibited.has(kind),
    conditionChecked: coverage(conditions, checked),
    conditionUnchecked: conditions.size > 0 && shared(conditions, checked).length === 0,
  };
}
