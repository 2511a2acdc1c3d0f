import fc from "fast-check";
import { expect, test } from "vitest";
import { Calendar, DAY_MS, HOUR_MS } from "./calendar";
import { piecesOf } from "./coverage";
import { binsOf, periodBefore, readPeriod } from "./period";

const iso = (time) => new Date(time).toISOString().slice(0, 16);
const ZONES = [
  "UTC",
  "America/New_York",
  "America/Santiago",
  "America/Havana",
  "Australia/Lord_Howe",
  "Asia/Kathmandu",
  "Pacific/Apia",
];

function expectTiling(parts, { from, to }) {
  expect([from, ...parts.map((part) => part.to)]).toEqual([...parts.map((part) => part.from), to]);
  expect(parts.every((part) => part.from < part.to)).toBe(true);
}

test.each([
  ["Europe/Berlin", "2026-10-26", "2026-10-25T23:00"],
  ["Asia/Kathmandu", "2026-01-01", "2025-12-31T18:15"],
  // Midnight is skipped in one, and comes twice in the other.
  ["America/Santiago", "2026-09-06", "2026-09-06T04:00"],
  ["America/Havana", "2026-11-01", "2026-11-01T04:00"],
])("in %s, %s starts at %s UTC", (zone, date, start) => {
  expect(iso(new Calendar(zone).startOf(date))).toBe(start);
});

test("the day on which the clocks go back has 25 hours", () => {
  const calendar = new Calendar("Europe/Berlin");
  expect(binsOf(calendar, readPeriod(calendar, { from: "2026-10-25", to: "2026-10-26" })).bins).toHaveLength(25);
});

test("a running period is compared with as much of the one before", () => {
  const calendar = new Calendar("UTC");
  const week = readPeriod(calendar, { from: "2026-05-11", to: "2026-05-18" });
  const before = periodBefore(calendar, week, Date.parse("2026-05-17T09:30Z"));
  expect([iso(before.from), iso(before.to)]).toEqual(["2026-05-04T00:00", "2026-05-10T09:30"]);
  expect(periodBefore(calendar, readPeriod(calendar, {}), week.to)).toBeNull();
});

test("bins tile any range in any zone, and days, weeks and months start at midnight", () => {
  const starts = fc.integer({ min: Date.UTC(2011, 6), max: Date.UTC(2028, 0) });
  const lengths = fc.constantFrom(2, 60, 300, 900).chain((days) => fc.integer({ min: 1, max: days * DAY_MS }));
  fc.assert(
    fc.property(fc.constantFrom(...ZONES), starts, lengths, (zone, from, length) => {
      const calendar = new Calendar(zone);
      const { step, bins } = binsOf(calendar, { from, to: from + length });
      expectTiling(bins, { from, to: from + length });
      if (step !== "hour")
        expect(bins.slice(1).filter((bin) => calendar.dateOf(bin.from - 1) === calendar.dateOf(bin.from))).toEqual([]);
    }),
    { seed: 1, numRuns: 150 },
  );
});

test("pieces tile a range, and read tallies only where they are whole and true", () => {
  const time = fc.integer({ min: 0, max: 1_000 }).map((quarters) => (quarters * HOUR_MS) / 4);
  const hour = fc.integer({ min: 0, max: 250 }).map((hours) => hours * HOUR_MS);
  fc.assert(
    fc.property(time, time, hour, fc.uniqueArray(hour, { maxLength: 6 }), (from, length, through, stale) => {
      const pieces = piecesOf({ from, to: from + length }, { through, stale: stale.sort((a, b) => a - b) });
      expectTiling(pieces, { from, to: from + length });
      for (const piece of pieces.filter(({ source }) => source !== "live")) {
        const span = piece.source === "day" ? DAY_MS : HOUR_MS;
        expect([piece.from % span, piece.to % span, piece.to <= through]).toEqual([0, 0, true]);
        expect(stale.filter((each) => each >= piece.from && each < piece.to)).toEqual([]);
      }
    }),
    { seed: 1, numRuns: 300 },
  );
  const pieces = piecesOf({ from: 1, to: 3 * DAY_MS }, { through: 2 * DAY_MS + HOUR_MS, stale: [] });
  expect(pieces.map(({ source }) => source)).toEqual(["live", "hour", "day", "hour", "live"]);
});
