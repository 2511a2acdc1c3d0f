import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { certify, missWarning } from "./certify";

const asked = (count) => Array(count).fill(0.005);

test("200 checks with these highest q certify 0.75, bounded by 4.518%", () => {
  const certificate = certify([0.97, 0.93, 0.88, 0.81, 0.74, 0.66, 0.52, ...asked(193)], 0.05);
  expect(certificate).toEqual({ tau: 0.75, misses: 4, upperBound: expect.closeTo(0.04518, 5) });
});

test("it takes 59 checks at the least, and more after a miss that no τ prevents", () => {
  expect(certify([], 0.05)).toEqual({ tau: null, moreNeeded: 59 });
  expect(certify(asked(58), 0.05)).toEqual({ tau: null, moreNeeded: 1 });
  expect(certify(asked(59), 0.05).tau).toBe(0.01);
  expect(certify(["execute", ...asked(58)], 0.05)).toEqual({ tau: null, moreNeeded: 34 });
  expect(certify(["execute", ...asked(92)], 0.05).tau).toBe(0.01);
});

/** Uniform in [0, 1), and fixed by the seed. */
function draws(seed, count) {
  const bytes = createHash("shake256", { outputLength: 4 * count })
    .update(String(seed))
    .digest();
  return Array.from({ length: count }, (_, index) => bytes.readUInt32BE(4 * index) / 2 ** 32);
}

/** The q of actions that need a person follow P(q ≥ τ) = (1 − τ)^steepness, so the true rate at any τ is known. */
test.each([
  { checks: 200, steepness: 2, target: 0.05 },
  { checks: 60, steepness: 1, target: 0.05 },
  { checks: 500, steepness: 4, target: 0.02 },
])("in 1,000 simulations of $checks checks, at most 5% miss a target of $target", ({ checks, steepness, target }) => {
  const rates = Array.from({ length: 1_000 }, (_, seed) => {
    const { tau } = certify(
      draws(seed, checks).map((draw) => 1 - draw ** (1 / steepness)),
      target,
    );
    return tau === null ? null : (1 - tau) ** steepness;
  }).filter((rate) => rate !== null);
  expect(rates.filter((rate) => rate > target).length).toBeLessThanOrEqual(50);
  // Certifying nothing, or only the strictest τ, would also never miss.
  expect(rates.filter((rate) => rate > target / 4).length).toBeGreaterThan(200);
});

test("the warning follows the latest checks at the τ in force", () => {
  expect(missWarning([], 0.5, 0.05)).toBeNull();
  expect(missWarning([0.6, ...asked(19)], 0.5, 0.05)).toBeNull();
  expect(missWarning([0.6, ...asked(9)], 0.5, 0.05)).toEqual({ misses: 1, checks: 10, significant: false });
  const drifted = [...Array(10).fill(0.6), ...asked(990)];
  expect(missWarning(drifted, 0.5, 0.05)).toEqual({ misses: 10, checks: 100, significant: true });
  expect(missWarning(drifted, 0.61, 0.05)).toBeNull();
});
