export interface Folded {
  head: string;
  /** In UTF-16 units. */
  hidden: number;
  tail: string;
}

/** Hiding less than this would cost a reader more than it saves. */
const LEAST_HIDDEN = 80;

/** A cut never parts the halves of one character. */
function wholeCharacter(text: string, at: number): number {
  return (text.codePointAt(at - 1) ?? 0) > 0xffff ? at - 1 : at;
}

/** Null if the text fits. The end stays in view, since that is where a long command keeps its sting. */
export function fold(text: string, characters: number, lines: number): Folded | null {
  const [tailCharacters, tailLines] = [Math.ceil(characters / 4), Math.ceil(lines / 4)];
  const headEnd = text
    .slice(0, characters - tailCharacters)
    .split("\n", Math.max(1, lines - tailLines))
    .join("\n").length;
  const words = text.trimEnd();
  const tailStart = words.length - words.slice(-tailCharacters).split("\n").slice(-tailLines).join("\n").length;
  const [from, to] = [wholeCharacter(text, headEnd), wholeCharacter(text, Math.max(headEnd, tailStart))];
  // One line end after the last word is shown; a run of blanks is counted as hidden.
  const tail = text.slice(to, Math.max(to, words.length) + 1);
  const hidden = text.length - from - tail.length;
  const fits = hidden < LEAST_HIDDEN && text.split("\n", 2 * lines).length < 2 * lines;
  return fits || hidden === 0 ? null : { head: text.slice(0, from), hidden, tail };
}
