import { expect, test } from "vitest";
import { proposeLimits } from "./proposed-limits";

test("one wild run in twenty does not set the limit", () => {
  const runs = [...Array(19).fill(30_000), 9_000_000];
  expect(proposeLimits({ runs, days: [100, 410_000] })).toEqual({ run: 380, day: 5200 });
});

test("too few runs propose nothing", () => {
  expect(proposeLimits({ runs: Array(19).fill(100), days: [1900] })).toBeNull();
});
