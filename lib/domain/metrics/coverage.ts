import { DAY_MS, HOUR_MS, type Range } from "./calendar";

/** Which hours have true tallies: all before `through`, except the stale ones, which are in order. */
export interface Coverage {
  through: number;
  stale: number[];
}

/** A part of a range, and whether it is read from tallies of days or of hours, or from the actions themselves. */
export interface Piece extends Range {
  source: "day" | "hour" | "live";
}

export const floorTo = (time: number, span: number): number => Math.floor(time / span) * span;
const ceilTo = (time: number, span: number): number => Math.ceil(time / span) * span;

function wholeSpans({ from, to }: Range, span: number): Range {
  const start = Math.min(to, ceilTo(from, span));
  return { from: start, to: Math.max(start, floorTo(to, span)) };
}

function talliedPieces(range: Range): Piece[] {
  const hours = wholeSpans(range, HOUR_MS);
  const days = wholeSpans(hours, DAY_MS);
  return [
    { source: "live", from: range.from, to: hours.from },
    { source: "hour", from: hours.from, to: days.from },
    { source: "day", ...days },
    { source: "hour", from: days.to, to: hours.to },
    { source: "live", from: hours.to, to: range.to },
  ];
}

/** Covers a range exactly once, with the coarsest true tallies that fit. */
export function piecesOf(range: Range, { through, stale }: Coverage): Piece[] {
  const gaps = [
    ...stale.filter((hour) => hour < through).map((hour) => ({ from: hour, to: hour + HOUR_MS })),
    { from: through, to: Number.POSITIVE_INFINITY },
  ];
  const pieces: Piece[] = [];
  let reached = range.from;
  for (const gap of gaps) {
    if (gap.to <= reached || reached >= range.to) continue;
    const [from, to] = [Math.min(Math.max(gap.from, reached), range.to), Math.min(gap.to, range.to)];
    pieces.push(...talliedPieces({ from: reached, to: from }), { source: "live", from, to });
    reached = to;
  }
  return pieces.filter(({ from, to }) => from < to);
}
