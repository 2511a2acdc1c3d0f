import { addDays, type Calendar, DAY_MS, daysBetween, HOUR_MS, type Range } from "./calendar";

export const STEPS = ["hour", "day", "week", "month"] as const;
export type Step = (typeof STEPS)[number];

/** No action lies outside this. */
export const ALL_TIME: Range = { from: 0, to: Date.UTC(9000, 0) };

/** A date means its first instant in the calendar's zone. */
export function readPeriod(calendar: Calendar, bounds: { from?: string; to?: string }): Range {
  const clamp = (time: number): number => Math.min(Math.max(time, ALL_TIME.from), ALL_TIME.to);
  const read = (text: string): number => clamp(text.includes("T") ? Date.parse(text) : calendar.startOf(text));
  return { from: bounds.from ? read(bounds.from) : ALL_TIME.from, to: bounds.to ? read(bounds.to) : ALL_TIME.to };
}

/**
 * The period to compare with: as many calendar days earlier, or else as long. While a period is still running, only as
 * much of the earlier one counts as has passed of this one. Null where nothing can precede it.
 */
export function periodBefore(calendar: Calendar, period: Range, now: number): Range | null {
  const { from } = period;
  const to = period.to === ALL_TIME.to ? now : period.to;
  if (from >= Math.min(to, now) || to - from > from - ALL_TIME.from) return null;
  const [first, last] = [calendar.dateOf(from), calendar.dateOf(to)];
  const wholeDays = calendar.startsDay(from) && calendar.startsDay(to);
  const start = wholeDays ? calendar.startOf(addDays(first, -daysBetween(first, last))) : from - (to - from);
  return { from: start, to: to > now ? Math.min(from, start + (now - from)) : from };
}

function stepFor(length: number): Step {
  if (length <= 2 * DAY_MS + HOUR_MS) return "hour";
  if (length <= 63 * DAY_MS) return "day";
  return length <= 550 * DAY_MS ? "week" : "month";
}

function nextStart(calendar: Calendar, time: number, step: Step): number {
  if (step === "hour") return calendar.startOfHour(time) + HOUR_MS;
  const date = calendar.dateOf(time);
  if (step === "month") return calendar.startOf(`${addDays(`${date.slice(0, 7)}-01`, 31).slice(0, 7)}-01`);
  const daysSinceMonday = (new Date(date).getUTCDay() + 6) % 7;
  return calendar.startOf(addDays(date, step === "day" ? 1 : 7 - daysSinceMonday));
}

/** Cuts a range where the zone's hours, days, weeks or months begin, whichever suits its length. */
export function binsOf(calendar: Calendar, { from, to }: Range): { step: Step; bins: Range[] } {
  const step = stepFor(to - from);
  const bins: Range[] = [];
  for (let start = from; start < to; ) {
    // Some zones have put their clocks back across midnight, into the day before.
    const next = nextStart(calendar, start, step);
    const end = Math.min(to, next > start ? next : start + HOUR_MS);
    bins.push({ from: start, to: end });
    start = end;
  }
  return { step, bins };
}
