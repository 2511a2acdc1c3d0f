import { expect, test } from "vitest";
import { windowOf } from "./history-window";

test("the window is the last 20 steps, after the earlier ones that mention the action's values", () => {
  const history = Array.from({ length: 100 }, (_, n) => ({
    tool: `t${n}`,
    args: {},
    observation: n === 3 ? '{"id":"cus_91"}' : "ok",
  }));
  const tools = windowOf(history, { tool: "refund", args: { customer: "cus_91" } }).map(({ tool }) => tool);
  expect(tools).toEqual(["t3", ...history.slice(80).map(({ tool }) => tool)]);
});

test("a long observation keeps both ends, and says what was cut", () => {
  const [{ observation }] = windowOf([{ tool: "read", args: {}, observation: `start${"x".repeat(100_000)}end` }], {
    tool: "t",
    args: {},
  });
  expect(observation).toMatch(/^startx+\n\[68008 characters cut\]\nx+end$/);
});
