export const HOUR_MS = 3_600_000;
export const DAY_MS = 24 * HOUR_MS;

/** From `from` up to but not including `to`, in milliseconds since 1970. */
export interface Range {
  from: number;
  to: number;
}

/** Dates, as `2026-03-08`, in one time zone. The constructor throws for an unknown zone. */
export class Calendar {
  private readonly format: Intl.DateTimeFormat;

  constructor(timeZone: string) {
    this.format = new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset" });
  }

  private offsetAt(time: number): number {
    const [, sign, hours = 0, minutes = 0, seconds = 0] =
      /GMT([+\-−])(\d+):(\d+)(?::(\d+))?/.exec(this.format.format(time)) ?? [];
    return (sign === "+" ? 1000 : -1000) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds));
  }

  /** Such as `2026-03-08 09:30:00`. */
  clockOf(time: number): string {
    return new Date(time + this.offsetAt(time)).toISOString().slice(0, 19).replace("T", " ");
  }

  dateOf(time: number): string {
    return this.clockOf(time).slice(0, 10);
  }

  /** A day's first instant. Where the clocks change at midnight, that may be 01:00, or the earlier of two 00:00. */
  startOf(date: string): number {
    const midnight = Date.parse(date);
    const candidates = [-DAY_MS, DAY_MS].map((near) => midnight - this.offsetAt(midnight + near));
    return Math.min(...candidates.filter((time) => time + this.offsetAt(time) >= midnight));
  }

  startsDay(time: number): boolean {
    return this.startOf(this.dateOf(time)) === time;
  }

  startOfHour(time: number): number {
    return time - ((((time + this.offsetAt(time)) % HOUR_MS) + HOUR_MS) % HOUR_MS);
  }
}

export function addDays(date: string, days: number): string {
  return new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);
}

export function daysBetween(from: string, to: string): number {
  return (Date.parse(to) - Date.parse(from)) / DAY_MS;
}

export function isTimeZone(name: string): boolean {
  try {
    return Boolean(new Calendar(name));
  } catch {
    return false;
  }
}
