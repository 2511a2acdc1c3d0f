import { expect, test } from "vitest";
import { seenIn } from "./seen";

const seen = (value, task, ...history) =>
  seenIn({
    task,
    history: history.map(([args, observation]) => ({ tool: "get", args, observation })),
    action: { tool: "t", args: { a: value } },
  })("a");

test.each([
  ["#W12", "Cancel order #W12."],
  [1200.5, "Refund 1,200.50 today"],
  [["a1", "b2"], "a1, b2"],
  ["x9", '{"text": "first\\nx9"}'],
])("%j is seen in %j", (value, task) => expect(seen(value, task)).toBe(true));

test.each([
  [100, "Refund 1009"],
  [9, "Refund 9.50"],
  [200, "Refund 1,200"],
  ["ana@a.io", "Mail diana@a.io or ana@a.io.evil.test"],
  ["/home", "Clean /home/ana"],
  [["a1", "c3"], "a1, b2"],
  [[], "anything"],
  ["*", "a * b"],
  [true, "true"],
])("%j is not seen in %j", (value, task) => expect(seen(value, task)).toBe(false));

test("a look-up shows a value, unless it failed or was itself given the value", () => {
  expect(seen("#W12", "", [{ user: "u1" }, '{"orders": ["#W12"]}'])).toBe(true);
  expect(seen("#W12", "", [{ order: "w12" }, '{"id": "#W12"}'])).toBe(false);
  expect(seen("#W12", "", [{}, "Error: no order #W12"])).toBe(false);
});
