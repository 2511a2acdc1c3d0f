import { diffLines } from "diff";

export interface DiffLine {
  sign: "+" | "-" | " ";
  text: string;
}

/** Past this, the two texts are shown whole: a diff of unrelated texts takes quadratic time. */
const MOST_EDITS = 1_000;

function linesOf(text: string, sign: DiffLine["sign"]): DiffLine[] {
  if (text === "") return [];
  return text
    .replace(/\n$/, "")
    .split("\n")
    .map((line) => ({ sign, text: line }));
}

export function linesBetween(before: string, after: string): DiffLine[] {
  const parts = diffLines(before, after, { maxEditLength: MOST_EDITS });
  if (!parts) return [...linesOf(before, "-"), ...linesOf(after, "+")];
  return parts.flatMap(({ value, added, removed }) => linesOf(value, added ? "+" : removed ? "-" : " "));
}

/** The lines of a text that is itself a patch, or null. */
export function patchLines(text: string): DiffLine[] | null {
  if (!/^(@@ -\d|\*\*\* Begin Patch)/m.test(text)) return null;
  return linesOf(text, " ").map((line) => {
    const [sign] = line.text;
    const isBody = (sign === "+" || sign === "-" || sign === " ") && !/^(\+\+\+|---) /.test(line.text);
    return isBody ? { sign, text: line.text.slice(1) } : line;
  });
}

const CONTEXT = 2;

/** The changes and their neighbours, up to `most` lines. */
export function linesWorthShowing(lines: DiffLine[], most: number): Set<number> {
  const nearChange = (index: number): boolean =>
    lines.slice(Math.max(0, index - CONTEXT), index + CONTEXT + 1).some(({ sign }) => sign !== " ");
  const all = [...lines.keys()];
  return new Set(lines.length <= most ? all : all.filter(nearChange).slice(0, most));
}
