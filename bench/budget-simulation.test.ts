import { expect, test } from "vitest";
import { LIMIT, simulate } from "./budget-simulation";

test.each([0, 0.05, 0.3, 0.7])("at an error correlation of %d the budget holds the CVaR", (correlation) => {
  const { budget } = simulate(correlation, 40_000, 2026);
  expect(budget.executed).toBeGreaterThan(10);
  expect(budget.cvar).toBeLessThanOrEqual(LIMIT);
});

test("τ alone stays within the limit while errors are independent, and exceeds it once they are not", () => {
  expect(simulate(0, 40_000, 2026).tauAlone.cvar).toBeLessThan(LIMIT);
  expect(simulate(0.3, 40_000, 2026).tauAlone.cvar).toBeGreaterThan(1.5 * LIMIT);
});
