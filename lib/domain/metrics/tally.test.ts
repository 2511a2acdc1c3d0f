import { expect, test } from "vitest";
import { figuresOf, sumTallies } from "./tally";

test("a miss weighs as many actions as it stands for", () => {
  // 3 misses drawn at 10%, and 570 needed Asks that were all checked.
  const { uar } = figuresOf(sumTallies([{ needed: 573, neededWeight: 600, misses: 3, missesWeight: 30 }]));
  expect(uar.rate).toBeCloseTo(0.05, 6);
  expect(uar.high).toBeCloseTo(0.1202, 4);
});

test("59 checks without a miss bound the rate below 5%", () => {
  const { uar } = figuresOf(sumTallies([{ needed: 59, neededWeight: 2_950 }]));
  expect(uar).toMatchObject({ rate: 0, low: 0, high: expect.closeTo(1 - 0.05 ** (1 / 59), 6) });
});
