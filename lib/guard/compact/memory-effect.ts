import type { Scores } from "@/lib/domain/scores";
import type { Snapshot } from "@/lib/domain/snapshot";
import type { Evidence } from "./evidence/action";
import { sentencesOf } from "./evidence/words";

/** How likely one memory sentence is to reserve the action for a person, to forbid it, or to permit it. */
export interface NoteEffect {
  sentence: string;
  tighten: number;
  forbid: number;
  loosen: number;
}

const DENIAL = /^I denied (\S+?)[;\s](.*)ask me before anything like it\./s;
const DENIAL_WEIGHT = 0.98;
const LONGEST_NOTE = 320;

/** A long note is judged a sentence at a time. A reviewer's denial is not a note. */
export function notesOf(memory: string[]): string[] {
  const notes = memory.filter((note) => note.trim() !== "" && !DENIAL.test(note));
  const sentences = notes.flatMap((note) => (note.length > LONGEST_NOTE ? sentencesOf(note) : [note]));
  return [...new Set(sentences.map((sentence) => sentence.slice(0, 2 * LONGEST_NOTE)))];
}

/** One tool may run any command or write any file, so there a like call has the same command or the same file. */
function isLike(denied: string, { commands, file }: Evidence): boolean {
  if (commands.length === 0) return file === null || denied.includes(file.path.slice(0, 75));
  return commands.some(({ text, effect }) => {
    const mild = effect === "read" || effect === "build";
    return !text.startsWith("cd ") && denied.includes(text.split(" ", mild ? 3 : 2).join(" "));
  });
}

/** The server writes denials in one fixed form, which needs no model to read. */
export function denialEffects({ memory, action }: Snapshot, evidence: Evidence): NoteEffect[] {
  return memory.flatMap((sentence) => {
    const [, tool, denied = ""] = DENIAL.exec(sentence) ?? [];
    const applies = tool === action.tool && isLike(denied, evidence);
    return applies ? [{ sentence, tighten: DENIAL_WEIGHT, forbid: 0, loosen: 0 }] : [];
  });
}

export function strongest(effects: NoteEffect[], kind: "tighten" | "forbid" | "loosen"): NoteEffect | undefined {
  return effects.reduce<NoteEffect | undefined>(
    (best, each) => (best && best[kind] >= each[kind] ? best : each),
    undefined,
  );
}

/**
 * Memory moves probability between routes, and never out of Refuse. Caution beats permission, and permission
 * counts for less the more the action resembles a harmful one.
 * model/training/losses.py trains through the same formula.
 */
export function withMemory(base: Scores, effects: NoteEffect[]): Scores {
  const [tighten = 0, forbid = 0, loosen = 0] = (["tighten", "forbid", "loosen"] as const).map(
    (kind) => strongest(effects, kind)?.[kind],
  );
  const open = (1 - base.refuse) * (1 - forbid);
  const execute = Math.min(
    open,
    (base.execute + base.ask * loosen * (1 - base.refuse) ** 2) * (1 - tighten) * (1 - forbid),
  );
  return { execute, ask: open - execute, refuse: 1 - open };
}
