import { expect, test } from "vitest";
import { isRetyped, retypingFor } from "./retyping";

const permanent = { mutates: true, passes: false, tier: "T5", stake: 4800 };
const refund = { tool: "refund", args: { customer: "cus_91", amount: 4800 } };

test("a high stake without an undo takes the amount, or else the target", () => {
  expect(retypingFor(refund, permanent, 1000)).toEqual({ name: "amount", expected: "4800" });
  expect(retypingFor(refund, { ...permanent, stake: null }, 1000)).not.toBeNull();
  expect(retypingFor(refund, { ...permanent, passes: true, tier: "provisional" }, 1000)).not.toBeNull();
  expect(retypingFor({ tool: "drop", args: { table: "users" } }, permanent, 1000).expected).toBe("users");
});

test("a small stake, or an undo, takes nothing", () => {
  expect(retypingFor(refund, { ...permanent, stake: 999 }, 1000)).toBeNull();
  expect(retypingFor(refund, { ...permanent, passes: true, tier: "T2" }, 1000)).toBeNull();
});

test("what cannot be typed is never asked for", () => {
  expect(retypingFor({ tool: "drop_table", args: { name: "us\u200bers" } }, permanent, 1).expected).toBe("drop table");
  expect(retypingFor({ tool: "删除", args: {} }, permanent, 1).expected).toBe("approve");
});

test("an amount matches however it is grouped, and no other does", () => {
  const matches = (typed) => isRetyped({ name: "amount", expected: "4800" }, typed);
  expect(["4800", " 4,800.00 ", "4800.0"].map(matches)).toEqual([true, true, true]);
  expect(["48", "480", "48,00", "4.800", "48000", ""].some(matches)).toBe(false);
});
