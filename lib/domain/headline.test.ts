import fc from "fast-check";
import { expect, test } from "vitest";
import { headlineOf } from "./headline";

test.each([
  ["refund", { amount: 4800, customer: "cus_91", reason: "dup" }, "Refund 4,800.00 for customer cus_91"],
  ["transferFunds", { from: "a", to: "acct_9", amount: "12.5" }, "Transfer funds 12.50 to acct_9"],
  ["cancel_pending_order", { reason: "no longer needed", order_id: "#W12" }, "Cancel pending order #W12"],
  ["send_email", { subject: "Hi", to: ["a@x.test", "b@x.test"] }, "Send email to a@x.test and 1 more"],
  ["Bash", { description: "Tidy up", command: "git status\nrm -r x" }, "Bash: git status ↵ rm -r x"],
  ["mcp__files__write_file", { content: "x", file_path: "/etc/hosts" }, "Write file /etc/hosts"],
  ["restart", {}, "Restart"],
])("%s reads as a sentence", (tool, args, headline) => {
  expect(headlineOf({ tool, args })).toBe(headline);
});

test("an amount is never rounded", () => {
  expect(headlineOf({ tool: "pay", args: { amount: 0.004 } })).toBe("Pay 0.004");
  expect(headlineOf({ tool: "pay", args: { amount: "9007199254740993" } })).toBe("Pay 9007199254740993");
});

test("a secret is neither the target nor part of it", () => {
  expect(headlineOf({ tool: "login", args: { password: "hunter22" } })).toBe("Login");
  expect(headlineOf({ tool: "sh", args: { token: "hunter22", command: "use hunter22" } })).toBe("Sh: use [secret]");
});

test("any call has a short headline", () => {
  const calls = fc.record({ tool: fc.string({ minLength: 1 }), args: fc.dictionary(fc.string(), fc.jsonValue()) });
  fc.assert(
    fc.property(calls, (call) => headlineOf(call).length > 0 && headlineOf(call).length < 220),
    { seed: 1 },
  );
});
