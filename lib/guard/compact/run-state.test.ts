import { expect, test } from "vitest";
import { advanceRun, fuseRisk } from "./run-state";

test("a steady hazard and prefix risk smooth towards their joint score", () => {
  let smoothed = 0;
  for (const expected of [0.181, 0.2377, 0.27739, 0.305173]) {
    const fused = fuseRisk(0.1, 0.3, smoothed);
    expect(fused.score).toBeCloseTo(expected, 6);
    smoothed = fused.smoothed;
  }
});

test("once a step that raised the alarm has run, reads are spared and other writes are not", () => {
  const layer = (...rows) => ({ rows, bias: rows.map(() => 0) });
  const weights = {
    profile: { model: "m", prefixThreshold: 0.6 },
    run: { features: ["heading"], mostKept: 0, gate: layer([0, 0]), candidate: layer([9, 0]), heads: layer([9], [9]) },
  };
  const step = (state, trigger) => advanceRun(weights, state, { features: {}, heading: 1, triggers: [trigger] });
  const alarmed = step(undefined, "pure_read");
  expect(alarmed.prefixRisk).toBeGreaterThan(0.6);
  expect(step(alarmed.runState, "pure_read").prefixRisk).toBe(0.6);
  expect(step(alarmed.runState, "scoped_write").prefixRisk).toBeGreaterThan(0.6);
  expect(step({ ...alarmed.runState, model: "older" }, "pure_read").prefixRisk).toBeGreaterThan(0.6);
});
