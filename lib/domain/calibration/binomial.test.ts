import fc from "fast-check";
import { expect, test } from "vitest";
import { binomialCdf, estimate, estimateFromDraws, upperBound } from "./binomial";

/** The distribution built up one try at a time, which shares nothing with the code under test. */
function slowCdf(k, n, p) {
  let chances = [1];
  for (let tries = 0; tries < n; tries++)
    chances = [...chances, 0].map((chance, hits) => chance * (1 - p) + (chances[hits - 1] ?? 0) * p);
  return chances.slice(0, k + 1).reduce((sum, chance) => sum + chance, 0);
}

test("the distribution equals a direct count", () => {
  fc.assert(
    fc.property(fc.nat(120), fc.nat(120), fc.nat(1000), (k, n, thousandths) => {
      expect(binomialCdf(k, n, thousandths / 1000)).toBeCloseTo(slowCdf(k, n, thousandths / 1000), 11);
    }),
    { seed: 1, numRuns: 400 },
  );
});

test("bounds match known values, at a million tries too", () => {
  expect(upperBound(4, 200)).toBeCloseTo(0.04518, 5);
  expect(upperBound(0, 59)).toBeCloseTo(1 - 0.05 ** (1 / 59), 8);
  const { low, high } = estimate(500_000, 1_000_000);
  expect(high).toBeCloseTo(0.5 + 1.645 * 0.0005, 5);
  expect(low).toBeCloseTo(0.5 - 1.645 * 0.0005, 5);
});

test("none and all have bounds of 0 and 1, and no tries have no estimate", () => {
  expect([estimate(0, 5).low, estimate(5, 5).high, estimate(0, 0)]).toEqual([0, 1, null]);
  expect([estimateFromDraws(0, 0, 0.1), estimateFromDraws(0, 5, 0)]).toEqual([null, null]);
});

test("3 misses drawn at one in ten, beside 570 needed Asks, are 5.0% and at most 12.02%", () => {
  const { rate, high } = estimateFromDraws(3, 570, 0.1);
  expect(rate).toBeCloseTo(0.05, 10);
  expect(high).toBeCloseTo(0.1202, 4);
});
