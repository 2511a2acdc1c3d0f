import fc from "fast-check";
import { expect, test } from "vitest";
import { calibrate, fitCalibration } from "./chance";

const checksAt = (pExecute, count, wrong) =>
  Array.from({ length: count }, (_, index) => ({ pExecute, couldRun: index >= wrong }));

test("it takes 200 checks", () => {
  expect(fitCalibration("m", checksAt(0.9, 199, 0))).toBeNull();
  expect(calibrate(fitCalibration("m", checksAt(0.9, 200, 0)), "m", 0.9)).toEqual({
    pExecute: 1 - 1 / 201,
    calibrated: true,
  });
});

test("a guard that is too sure gets the rate that reviewers found", () => {
  const fitted = fitCalibration("m", [...checksAt(0.999, 199, 9), ...checksAt(0.9, 99, 29)]);
  expect(calibrate(fitted, "m", 0.9999).pExecute).toBeCloseTo(0.95, 10);
  expect(calibrate(fitted, "m", 0.95).pExecute).toBeCloseTo(0.7, 10);
});

test("another model, and a score below all that were checked, stay uncalibrated", () => {
  const fitted = fitCalibration("m", checksAt(0.9, 200, 0));
  expect(calibrate(fitted, "other", 0.95)).toEqual({ pExecute: 0.95, calibrated: false });
  expect(calibrate(fitted, "m", 0.4)).toEqual({ pExecute: 0.4, calibrated: false });
});

test("a less sure score is never cheaper", () => {
  const share = fc.nat(100).map((hundredths) => hundredths / 100);
  const checks = fc.array(fc.record({ pExecute: share, couldRun: fc.boolean() }), { minLength: 200, maxLength: 400 });
  fc.assert(
    fc.property(checks, share, share, (sample, a, b) => {
      const priced = (score) => calibrate(fitCalibration("m", sample), "m", score).pExecute;
      expect(priced(Math.min(a, b))).toBeLessThanOrEqual(priced(Math.max(a, b)));
    }),
    { seed: 2, numRuns: 100 },
  );
});
