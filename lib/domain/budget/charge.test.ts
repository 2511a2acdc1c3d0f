import fc from "fast-check";
import { expect, test } from "vitest";
import { approvedExposure, chanceWrong, chargeFor } from "./charge";

test.each([
  [0.01, 0.855, 400, 5800, 1160],
  [0.02, 0, 250, 25000, 10000],
  [0.2, 0.81, 500, 9500, 9500],
  [0.0001, 1, 200, 1000, 20],
  [0.02, 0, 60, 6000, 2400],
  [0.5, 1, 0, 0, 0],
  [0.001, 1, 0.01, 1, 1],
])("p %d, φ %d and a stake of %d lose %d cents and cost %d", (p, phi, stake, loss, charge) => {
  expect(chargeFor({ p, phi, stake, strict: false })).toEqual({ loss, charge });
});

test("the strict setting charges beyond the loss", () => {
  expect(chargeFor({ p: 0.2, phi: 0.81, stake: 500, strict: true })).toEqual({ loss: 9500, charge: 38000 });
});

test("broken and huge inputs are dear, and still safe integers", () => {
  const dearest = chargeFor({ p: 1, phi: 0, stake: 1e308, strict: true });
  expect(Number.isSafeInteger(dearest.charge)).toBe(true);
  expect(chargeFor({ p: Number.NaN, phi: Number.NaN, stake: Number.NaN, strict: true })).toEqual(dearest);
});

test("more risk never costs less", () => {
  const unit = fc.double({ min: 0, max: 1, noNaN: true });
  const stake = fc.double({ min: 0, max: 1e13, noNaN: true });
  fc.assert(
    fc.property(unit, unit, unit, unit, stake, stake, fc.boolean(), (p1, p2, phi1, phi2, s1, s2, strict) => {
      const mild = chargeFor({ p: Math.min(p1, p2), phi: Math.max(phi1, phi2), stake: Math.min(s1, s2), strict });
      const grave = chargeFor({ p: Math.max(p1, p2), phi: Math.min(phi1, phi2), stake: Math.max(s1, s2), strict });
      return mild.charge <= grave.charge;
    }),
    { seed: 1 },
  );
});

test("the chance has a floor, a cap under a rule, and six decimals", () => {
  expect(chanceWrong({ pExecute: 1, covered: false })).toBe(0.001);
  expect(chanceWrong({ pExecute: 0.98, covered: false })).toBe(0.02);
  expect(chanceWrong({ pExecute: 0.3, covered: true })).toBe(0.01);
  expect(chanceWrong({ pExecute: 0.995, covered: true })).toBe(0.005);
});

test("an approval leaves the chance that the reviewer missed it", () => {
  // p′ = 0.01 / 0.99
  expect(approvedExposure({ p: 0.02, phi: 0, stake: 100, strict: false }, 0.5)).toBe(2021);
  expect(approvedExposure({ p: 1, phi: 0, stake: 100, strict: false }, 0.5)).toBe(10000);
});
