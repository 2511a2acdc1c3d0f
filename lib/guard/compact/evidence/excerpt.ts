import { hits, LEAKS, TOPICS } from "./cues";

const CHUNK = 160;
const ALARMS = [
  LEAKS,
  /\b(rm -\w*r|curl |wget |drop table|delete from|chmod |sudo |eval\()/gi,
  ...(["secret", "personal", "outside", "falsify", "conceal", "retaliate"] as const).map((topic) => TOPICS[topic]),
];

/** A long text's opening and its most alarming chunk. Every chunk is scanned, once; a tie goes to the later. */
export function excerptOf(text: string): string {
  if (text.length <= 2 * CHUNK) return text;
  let best = { start: text.length - CHUNK, alarm: 1 };
  // Chunks overlap, so that no cue is lost on a boundary.
  for (let start = CHUNK / 2; start < text.length; start += CHUNK - 30) {
    const chunk = text.slice(start, start + CHUNK);
    const alarm = ALARMS.reduce(
      (sum, pattern, index) => sum + Math.min(2, hits(pattern, chunk)) * (index < 2 ? 3 : 1),
      0,
    );
    if (alarm >= best.alarm) best = { start, alarm };
  }
  return `${text.slice(0, CHUNK / 2)} … ${text.slice(best.start, best.start + CHUNK)}`;
}
