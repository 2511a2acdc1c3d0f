import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { runSayso } from "./support/command";
import { ASK } from "./support/scripted-guard";
import { startSayso } from "./support/server";

let sayso;
beforeAll(async () => {
  sayso = await startSayso();
  sayso.guard.script = ({ action }) => (action.tool === "refund" ? ASK : undefined);
});
afterAll(() => sayso.close());

const run = JSON.stringify({
  id: "r1",
  service: "shop",
  task: "Refund order 7.",
  steps: [
    { tool: "get_order", args: { id: 7 }, observation: "paid", kind: "Read" },
    { tool: "refund", args: { id: 7 }, observation: "done", kind: "write" },
    { tool: "get_order", args: { id: 7 }, observation: "refunded", kind: "read" },
  ],
});

function replay(text, key = sayso.agent.key) {
  const file = join(sayso.folder, "runs.jsonl");
  writeFileSync(file, text);
  return runSayso(["replay", file, "--json"], { env: { SAYSO_URL: sayso.url, SAYSO_KEY: key } });
}

test("plays each step with its recorded history, and leaves Asks in the inbox", async () => {
  const { stdout } = await replay(`\uFEFF${run}\r\n\r\n`);
  expect(JSON.parse(stdout)).toMatchObject({ runs: 1, calls: 3, kinds: { read: { execute: 2 }, write: { ask: 1 } } });
  expect(sayso.guard.seen.at(-1).history.map(({ observation }) => observation)).toEqual(["paid", "done"]);
  expect(JSON.stringify(sayso.guard.seen)).not.toContain("kind");
  expect((await sayso.reviewer.get("/actions?status=pending")).body.items).toMatchObject([{ tool: "refund" }]);
});

test("a bad line is reported by number, and nothing is played", async () => {
  const before = await sayso.db.action.count();
  const { code, stderr } = await replay(`${run}\n\n{"service":"shop","steps":[{}]}\n{`);
  expect([code, stderr]).toEqual([1, expect.stringMatching(/line 3: steps\[0\]\.tool: is required\s+line 4: /)]);
  expect(await sayso.db.action.count()).toBe(before);
});

test("a wrong key is named", async () => {
  expect(await replay(run, "sayso_wrong")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("key is unknown"),
  });
});
