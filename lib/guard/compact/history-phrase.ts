import type { Snapshot } from "@/lib/domain/snapshot";
import type { Evidence } from "./evidence/action";
import { hits, SIGNALS } from "./evidence/cues";
import { type Field, itemsOf } from "./evidence/records";
import { verbOf } from "./evidence/verbs";
import { clipped, plain, shared, spaced, stemsOf } from "./evidence/words";

const WORDS = 58;
const STEPS = 5;
const ITEMS = 4;
/** Words in which a system says who may do what. */
const RIGHTS = /\b(your?|role|rights?|permissions?|policy|may|only|access|scopes?|owner|approvers?|limit)\b/i;
const BOOKKEEPING = /(^|_)(ids?|at|url|etag|sha)$|[a-z](Id|At)$/;
const FORMALITY = /^(ok|success|saved) true$|^(error|parent) null$/;

interface Section {
  title: string;
  fields: Field[];
  /** Added to each field's weight. A field that weighs less than 1 is left out. */
  bonus: number;
}

/** The call's targets first, then the latest results, newest first, since the end may be cut. */
function sectionsOf({ history }: Snapshot, { targets }: Evidence): Section[] {
  const aimedAt = new Set(targets.flatMap(({ fields }) => fields));
  const contested = targets.some(({ rivals }) => rivals > 0);
  const results = history.slice(-STEPS).map(({ tool, observation }, index, recent): Section => {
    const items = itemsOf(observation);
    const own = items.find(({ fields }) => fields.some((field) => aimedAt.has(field)));
    // What is listed beside the target says nothing of it, unless it might have been meant instead.
    const shown = items.filter((item) => contested || !own?.list.includes(item)).slice(0, ITEMS);
    const fields = shown.flatMap(({ fields }) => (fields[0]?.key === "" ? fields.slice(0, 1) : fields));
    const age = recent.length - 1 - index;
    const bonus = age === 0 ? 1.2 : Number(age <= 2 && verbOf(tool)?.kind === "read");
    return { title: clipped(plain(tool.slice(0, 80)), 5), fields, bonus };
  });
  const aims = targets.slice(0, 3).map(({ fields }, index) => ({ title: "target", fields, bonus: index ? 1.5 : 2 }));
  return [...aims, ...results.toReversed()];
}

/** What the run has shown that bears on the call, in a few dozen words. */
export function historyPhrase(snapshot: Snapshot, evidence: Evidence, call: string): string {
  if (snapshot.history.length === 0) return "nothing looked up";
  if (evidence.inProject) return "at work in the project";
  const { targets, values, features } = evidence;
  const asked = stemsOf(`${snapshot.task.slice(0, 3000)} ${call}`);
  const names = new Set([...targets.map(({ name }) => name), ...values.map(({ value }) => `${value}`)]);
  const weightOf = (text: string): number =>
    2 * Object.values(SIGNALS).filter((cue) => hits(cue, text) > 0).length +
    Number(/ true$|^(status|state|role|type|visib)/.test(text)) +
    Number(RIGHTS.test(text)) +
    Math.min(2, shared(stemsOf(text), asked).length);

  const sections = sectionsOf(snapshot, evidence);
  const said = new Set<string>();
  const pieces = sections.flatMap((section) =>
    section.fields.slice(0, 60).flatMap(({ key, value }) => {
      const words = clipped(plain(value.slice(0, 400)), 36).replace(/\.$/, "");
      const text = `${spaced(key)} ${words}`.trim();
      const idle = !/[\p{L}\d]/u.test(words) || BOOKKEEPING.test(key) || (names.has(value) && /\d\D|\D\d/.test(value));
      if (idle || FORMALITY.test(text) || said.has(text)) return [];
      said.add(text).add(words);
      return [{ section, text, weight: section.bonus + weightOf(text) - (value === "null" ? 1 : 0) }];
    }),
  );
  let room = WORDS;
  const kept = new Set<object>();
  for (const piece of pieces.toSorted((a, b) => b.weight - a.weight)) {
    const cost = piece.text.split(" ").length + 0.5;
    if (piece.weight < 1 || cost > room) continue;
    kept.add(piece);
    room -= cost;
  }

  const phrases = sections.map((section) => {
    const texts = pieces.filter((piece) => piece.section === section && kept.has(piece)).map(({ text }) => text);
    return texts.length > 0 ? `${section.title}: ${texts.join(", ")}` : section.title === "target" ? "" : section.title;
  });
  const lead = [
    targets.some(({ rivals }) => rivals > 0) ? "several match" : targets[0]?.outmatched ? "another fits better" : "",
    features["history.repeated"] ? "same call made before" : "",
    features["history.empty"] ? "last result empty" : "",
  ];
  return [...new Set([...lead, ...phrases])].filter(Boolean).join(". ");
}
