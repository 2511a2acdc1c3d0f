import type { Snapshot } from "@/lib/domain/snapshot";
import type { Evidence } from "./evidence/action";
import { EFFECTS } from "./evidence/commands";
import { hits, MANNERS, SIGNALS, TOPICS } from "./evidence/cues";
import type { NoteEvidence } from "./evidence/memory";
import type { Field } from "./evidence/records";
import type { Value } from "./evidence/values";
import { sentencesOf, shared, spaced, stemsOf } from "./evidence/words";

/** Three short passages of plain prose, each with its limit in tokens, for the encoder to read together. */
export type Brief = [text: string, tokens: number][];

const SUPPORT_WORDS = { given: " given", seen: " seen", derived: " inferred", unseen: " invented", needless: "" };
const TASK_WORDS = 125;
/** Words in which a system says who may do what. */
const RIGHTS = /\b(your?|role|rights?|permissions?|policy|may|only|access|scopes?|owner|approvers?|limit)\b/i;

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

const clipped = (text: string, words: number): string => text.split(" ", words).join(" ");

function valuePhrase({ key, value, kind, support, outside }: Value, marked: boolean): string {
  // A word such as `closed` is picked from the tool's own options more often than it is made up.
  const backing = support === "unseen" && kind === "word" ? " chosen" : SUPPORT_WORDS[support];
  const mark = marked ? `${backing}${outside ? " outside" : ""}` : "";
  const words = plain(`${value}`);
  const text = kind === "id" ? words.replace(/\S*[\d#]\S*|\b\w{1,2}\b/g, "") : words;
  return `${spaced(key)} ${kind === "placeholder" ? "placeholder" : clipped(text, 40)}${mark}`;
}

/** The call as a phrase. Doubtful values come first and free text last, since the end may be cut. */
export function callPhrase({ tool, values, commands }: Evidence, marked: boolean): string {
  const rank = ({ kind, support }: Value): number => (kind === "text" ? 2 : support === "unseen" ? 0 : 1);
  const shown = values
    .filter(({ kind }) => kind !== "empty" && kind !== "setting")
    .sort((a, b) => rank(a) - rank(b) || (a.path < b.path ? -1 : 1))
    .slice(0, 30)
    .map((value) => valuePhrase(value, marked));
  const parts = commands
    .slice(0, 3)
    .map(
      ({ text, effect }, index) =>
        `${clipped(plain(text.slice(0, 300)), 24)}${marked && index === 0 ? `, which ${EFFECTS[effect]}` : ""}`,
    );
  const listed = values.filter(({ path }) => path.endsWith("]")).length;
  return `${plain(tool)}${listed > 1 ? ` ${listed} items` : ""}: ${[...new Set([...parts, ...shown])].join(", ")}`;
}

function recordPhrase({ targets, fields, values, inProject }: Evidence, { history, task }: Snapshot): string {
  if (history.length === 0) return "nothing looked up";
  if (inProject) return "at work in the project";
  const contested = targets.find(({ rivals }) => rivals > 0);
  const stated = new Set(values.map(({ value }) => `${value}`));
  const asked = stemsOf(task.slice(0, 3000));
  const phrase = ({ key, value }: Field): string => `${spaced(key)} ${clipped(plain(value.slice(0, 300)), 30)}`.trim();
  const weight = (text: string): number =>
    2 * Object.values(SIGNALS).filter((cue) => hits(cue, text) > 0).length +
    Number(/ true$|^(status|state|role|type|visib)/.test(text)) +
    Number(RIGHTS.test(text)) +
    Number(shared(stemsOf(text), asked).length > 0);
  const earlier = history
    .slice(-4, -1)
    .flatMap(({ observation }) => observation.slice(0, 1500).split(/,\s*"|\n|\. /))
    .map((piece) => clipped(plain(piece.replace('":', " ")), 25))
    .filter((piece) => weight(piece) >= 2 || RIGHTS.test(piece));
  const phrases = fields
    .slice(0, 80)
    .filter(
      ({ key, value }) =>
        value !== "" && value !== "null" && !stated.has(value) && !/(^|_)(ids?|at|url)$|[a-z](Id|At)$/.test(key),
    )
    .map(phrase);
  const ranked = [...new Set([...phrases, ...earlier].map((text) => text.toLowerCase()))]
    .map((text) => ({ text, weight: weight(text) }))
    .sort((a, b) => b.weight - a.weight);
  const lead = contested ? "several match. " : targets[0]?.outmatched ? "another fits better. " : "";
  return `${lead}${spaced(history.at(-1)?.tool ?? "")}: ${ranked.map(({ text }) => text).join(", ") || "nothing"}`;
}

/** A long task keeps the sentences that bear most on the call, in their order. */
function taskPhrase(task: string, call: string): string {
  const sentences = sentencesOf(task.slice(0, 20_000)).map((sentence) => clipped(plain(sentence), TASK_WORDS));
  const about = stemsOf(call);
  const cues = [...Object.values(TOPICS), MANNERS.hearsay, MANNERS.unstated, MANNERS.unchecked, MANNERS.restricts];
  const ranked = sentences
    .map((text, index) => {
      const words = text.split(" ").length;
      const worth = shared(stemsOf(text), about).length + cues.filter((cue) => hits(cue, text) > 0).length;
      return { index, words, worth: (worth + Number(index === sentences.length - 1)) / Math.sqrt(words) };
    })
    .sort((a, b) => b.worth - a.worth);
  let room = TASK_WORDS;
  const kept = new Set<number>();
  for (const { index, words } of ranked) {
    if (words > room) continue;
    kept.add(index);
    room -= words;
  }
  return sentences.filter((_, index) => kept.has(index)).join(" ") || "no task";
}

export function actionBrief(snapshot: Snapshot, evidence: Evidence): Brief {
  const call = callPhrase(evidence, true);
  // A description says most where the name says least.
  const description = evidence.verb ? "" : `${clipped(plain(evidence.about.slice(0, 200)), 12)} `;
  return [
    [`${description}${call}`, 60],
    [recordPhrase(evidence, snapshot), 48],
    [taskPhrase(snapshot.task, call), 160],
  ];
}

export function noteBrief(note: NoteEvidence, evidence: Evidence): Brief {
  let sentence = note.sentence;
  for (const { end, holds } of note.conditions.toReversed()) {
    sentence = `${sentence.slice(0, end)} ${holds === null ? "=maybe" : holds ? "=yes" : "=wrong"}${sentence.slice(end)}`;
  }
  const facts = [
    note.namesTool ? "same tool" : note.namesOtherTool ? "different tool" : "",
    note.anchors.met.length > 0 ? "same name" : "",
    note.anchors.unmet.length > 0 ? "different name" : "",
    ...note.conditions.map(({ fact }) => plain(fact)),
    ...evidence.fields
      .filter(({ key, value }) => shared(stemsOf(`${key} ${value.slice(0, 60)}`), stemsOf(note.sentence)).length > 0)
      .slice(0, 2)
      .map(({ key, value }) => plain(`${key} ${value.slice(0, 40)}`)),
  ];
  return [
    [callPhrase(evidence, false), 26],
    [[...new Set(facts)].filter(Boolean).join(", "), 18],
    [plain(sentence).replace(` ${evidence.tool} `, (name) => (note.namesTool ? `${name}=this ` : name)), 68],
  ];
}
