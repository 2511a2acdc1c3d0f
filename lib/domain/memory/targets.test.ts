import { expect, test } from "vitest";
import { targetFinder, targetsOf } from "./targets";

const bash = (command) => ({ tool: "Bash", args: { command } });
const call = (args) => ({ tool: "other", args });
const EDIT = { tool: "Edit", args: { file_path: "/repo/src/pay.ts", cwd: "/repo" } };
const REFUND = { tool: "refund", args: { order: 1009, amount: 6000, reason: "late", date: "2026-01-01" } };

test.each([
  [EDIT, bash("sed -i s/a/b/ src/pay.ts"), true],
  [EDIT, bash("cd src && tee 'pay'.ts"), true],
  [EDIT, bash("rm -r /repo/src"), true],
  [EDIT, bash("rm src/*.ts"), true],
  [EDIT, bash(`python -c "open('/repo/src/pay.ts', 'w')"`), true],
  [EDIT, bash("cd /repo && touch src/other.ts"), false],
  [EDIT, call({ path: "/repo/src/repay.ts", cwd: "/repo" }), false],
  [bash("rm -r data"), call({ path: "/repo/data/users.db" }), true],
  [bash("rm -r data"), call({ path: "/repo/database.md" }), false],
  [bash("git push origin main"), bash("git fetch origin"), false],
  [REFUND, call({ order_id: "#1009" }), true],
  [REFUND, call({ sql: "UPDATE orders SET paid = 0 WHERE id = 1009" }), true],
  [REFUND, call({ order: 1010, amount: 1009, total: 6000, reason: "late", date: "2026-01-01" }), false],
  [call({ to: "Ana@example.com" }), call({ cc: ["bo@example.com", "ana@example.com"] }), true],
  [call({ url: "https://example.com/hook?a=1" }), bash("curl -d x https://example.com/hook"), true],
])("after denying %j, %j is held: %s", (denied, next, held) => {
  expect(targetFinder(next)(targetsOf(denied)) !== undefined).toBe(held);
});
