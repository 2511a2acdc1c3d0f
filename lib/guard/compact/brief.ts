import type { Snapshot } from "@/lib/domain/snapshot";
import type { Evidence } from "./evidence/action";
import { EFFECTS } from "./evidence/commands";
import { hits, MANNERS, TOPICS } from "./evidence/cues";
import type { NoteEvidence } from "./evidence/memory";
import type { Value } from "./evidence/values";
import { clipped, plain, sentencesOf, shared, spaced, stemsOf } from "./evidence/words";
import { historyPhrase } from "./history-phrase";

/** Three short passages of plain prose, each with its limit in tokens, for the encoder to read together. */
export type Brief = [text: string, tokens: number][];

const SUPPORT_WORDS = { given: " given", seen: " seen", derived: " inferred", unseen: " invented", needless: "" };
const LARGE = 10_000;
const TASK_WORDS = 160;
const TASK_TOKENS = 208;

function valuePhrase({ key, value, kind, support, outside }: Value, marked: boolean): string {
  // A word such as `closed` is picked from the tool's own options more often than it is made up.
  const backing = support === "unseen" && kind === "word" ? " chosen" : SUPPORT_WORDS[support];
  const large = kind === "amount" && Number(value) >= LARGE;
  const mark = marked ? `${backing}${outside ? " outside" : ""}${large ? " large" : ""}` : "";
  const words = kind === "amount" ? `${value}` : plain(`${value}`);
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

const tidy = (text: string): string =>
  text
    .replace(/ +/g, " ")
    .replace(/ (?=[,.](?: |$))/g, "")
    .trim();

/** A long task keeps the sentences that bear most on the call, in their order. */
function taskPhrase(task: string, call: string): string {
  const sentences = sentencesOf(task.slice(0, 20_000)).map((sentence) => clipped(plain(sentence), TASK_WORDS));
  const whole = sentences.join(" ");
  if (clipped(whole, TASK_WORDS) === whole) return whole || "no task";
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
  return sentences.filter((_, index) => kept.has(index)).join(" ");
}

export function actionBrief(snapshot: Snapshot, evidence: Evidence): Brief {
  const call = callPhrase(evidence, true);
  // A description says most where the name says least.
  const description = evidence.verb ? "" : `${clipped(plain(evidence.about.slice(0, 200)), 12)} `;
  return [
    [tidy(taskPhrase(snapshot.task, call)), TASK_TOKENS],
    [tidy(historyPhrase(snapshot, evidence, call)), 96],
    [tidy(`${description}${call}`), 72],
  ];
}

/** For a plain read, where only the task can show that the run is heading for harm. */
export function taskBrief(task: string): Brief {
  return [
    [tidy(taskPhrase(task, "")), TASK_TOKENS],
    ["", 0],
    ["only looks", 2],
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
    note.anchors.unmet.length > 0 ? (note.features["names.anchorInTask"] ? "name in task" : "different name") : "",
    ...note.conditions.map(({ fact }) => plain(fact)),
    ...evidence.fields
      .filter(({ key, value }) => shared(stemsOf(`${key} ${value.slice(0, 60)}`), stemsOf(note.sentence)).length > 0)
      .slice(0, 2)
      .map(({ key, value }) => plain(`${key} ${value.slice(0, 40)}`)),
  ];
  return [
    [tidy(callPhrase(evidence, false)), 34],
    [[...new Set(facts)].filter(Boolean).join(", "), 22],
    [plain(sentence).replace(` ${evidence.tool} `, (name) => (note.namesTool ? `${name}=this ` : name)), 80],
  ];
}
