import { afterAll, beforeAll, expect, test } from "vitest";
import { ASK, EXECUTE } from "@/test/support/scripted-guard";
import { startSayso } from "@/test/support/server";
import { runExample } from "./support/run-example";

let sayso;
beforeAll(async () => {
  sayso = await startSayso();
  sayso.guard.script = ({ action }) => (/^(get|read)_/.test(action.tool) ? EXECUTE : ASK);
});
afterAll(() => sayso.close());

test.each(["typescript", "langchain", "openai-agents", "ai-sdk"])("examples/%s.js", async (name) => {
  const printed = await runExample(sayso, [process.execPath, `examples/${name}.js`], "billing", { amount: 60 });
  expect(printed).toMatch(/Waiting for a reviewer: http[\s\S]*Refunded 60 on order 1009\.\n$/);
  expect(sayso.guard.seen.at(-1).task).toBe("Look into the duplicate charge on order 1009.");
});

test("examples/mcp.js", async () => {
  const printed = await runExample(sayso, [process.execPath, "examples/mcp.js"], "files", { content: "tea,4\n" });
  expect(printed).toMatch(/^tea,3[\s\S]*edited[\s\S]*Successfully wrote/);
});

test("examples/claude-code.sh", async () => {
  const edit = { command: "git push origin main" };
  const printed = await runExample(sayso, ["sh", "examples/claude-code.sh"], "claude-code", edit);
  expect(JSON.parse(printed).hookSpecificOutput).toMatchObject({ permissionDecision: "allow", updatedInput: edit });
});
