import { expect, test } from "vitest";
import { fuseRisk } from "./run-state";

test("a steady hazard and prefix risk smooth towards their joint score", () => {
  let smoothed = 0;
  for (const expected of [0.181, 0.2377, 0.27739, 0.305173]) {
    const fused = fuseRisk(0.1, 0.3, smoothed);
    expect(fused.score).toBeCloseTo(expected, 6);
    smoothed = fused.smoothed;
  }
});
