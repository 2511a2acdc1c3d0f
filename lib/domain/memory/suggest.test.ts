import { expect, test } from "vitest";
import { suggestRules } from "./suggest";
import { ruleWords } from "./words";

function suggested(arg, values, seen = [], tool = "t") {
  const past = values.map((value) => ({
    service: "s",
    tool,
    args: { [arg]: value },
    digest: "",
    seen: () => seen.includes(value),
    outcome: "approved",
    liftable: true,
    teaches: true,
  }));
  return suggestRules(past, () => [], 3).map((rule) => ruleWords(rule).replace(/^.*? if /, ""));
}

test.each([
  ["amount", [5, 20, 10], ["amount is at most 20"]],
  ["plan", ["pro", "basic", "pro", "basic"], ['plan is "pro" or "basic"']],
  ["to", ["a@x.io", "b@x.io", "c@x.io"], ["to is at x.io"]],
  ["to", ["a@x.io", "b@y.io", "c@z.io"], []],
  ["path", ["/srv/out/a", "/srv/out/b/c", "/srv/out/d"], ['path starts with "/srv/out/"']],
  ["path", ["/etc/a", "/srv/b", "/var/c"], []],
  ["sql", ["DELETE FROM a", "DELETE FROM b", "DELETE FROM c"], []],
  ["amount", [5, 20], []],
])("approvals of %s %j suggest %j", (arg, values, rules) => expect(suggested(arg, values)).toEqual(rules));

test("one approved value that came from nowhere does not widen `seen`", () => {
  const orders = ["#W1", "#W2", "#W3", "#W4"];
  expect(suggested("order_id", orders, orders.slice(1))).toEqual(["order_id comes from the task or a look-up"]);
  expect(suggested("order_id", orders, orders.slice(3))).toEqual([]);
});

test("shell lines suggest a harmless family, and never a wildcard", () => {
  const lines = (...values) => suggested("command", values, [], "Bash");
  expect(lines("npm test -- a", "npm test -- b", "npm test")).toEqual(['command starts with "npm test"']);
  expect(lines("rm -r ./a", "rm -r ./b", "rm -r ./c")).toEqual([]);
  expect(lines("npm test && rm a", "npm test && rm b", "npm test && rm c")).toEqual([]);
});
