// The installed hook inside Claude Code itself, with a scripted model. It runs only where SAYSO_TEST_CLAUDE_CODE names it.
import { execFile, execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { freePort } from "@/test/support/free-port";
import { ASK, EXECUTE, REFUSE } from "@/test/support/scripted-guard";
import { startSayso } from "@/test/support/server";
import { scratchFolder } from "./support/scratch";
import { startScriptedAnthropic } from "./support/scripted-anthropic";
import { desk, environmentOf } from "./support/stage";

const TASK = "Tidy up the notes.";

describe.runIf(process.env.SAYSO_TEST_CLAUDE_CODE)("Claude Code", { timeout: 180_000 }, () => {
  let sayso;
  beforeAll(async () => {
    sayso = await startSayso();
    sayso.guard.script = ({ action: { args } }) =>
      ({ "touch asked": ASK, "touch refused": REFUSE })[args.command] ?? EXECUTE;
  });
  afterAll(() => sayso.close());

  /** Gives what the model was told of each call. */
  async function claudeCode(cwd, service, calls, { settings = {}, flags = [] } = {}) {
    execFileSync(
      process.execPath,
      [resolve("dist/sayso.js"), "hook", "claude-code", "--install", "--service", service],
      { cwd, stdio: "ignore" },
    );
    const api = await startScriptedAnthropic(calls);
    onTestFinished(api.close);
    const env = {
      ...environmentOf({ url: sayso.url, key: sayso.agent.key, ...settings }),
      PATH: process.env.PATH,
      HOME: scratchFolder(),
      ANTHROPIC_BASE_URL: api.url,
      ANTHROPIC_API_KEY: "scripted",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    };
    const args = ["--print", TASK, "--permission-mode", "default", ...flags];
    const running = promisify(execFile)(process.env.SAYSO_TEST_CLAUDE_CODE, args, { cwd, env, timeout: 170_000 });
    running.child.stdin.end();
    await running;
    return api.told;
  }

  test("runs what is cleared, runs an edit in place of its call, and reports each outcome", async () => {
    const [folder, { service, asks, outcomes }] = [scratchFolder(), desk(sayso)];
    const file_path = join(folder, "notes.txt");
    writeFileSync(file_path, "one\n");
    const review = async () =>
      sayso.reviewer.decide((await asks(1))[0], "approve", { args: { command: "touch edited" } });
    const [told] = await Promise.all([
      claudeCode(folder, service, [
        ["Bash", { command: "touch asked" }],
        ["Read", { file_path }],
        ["Edit", { file_path, old_string: "one", new_string: "two" }],
        ["Write", { file_path: "new.txt", content: "new \n" }],
        ["Bash", { command: "touch refused" }],
        ["Bash", { command: "ls missing" }],
      ]),
      review(),
    ]);

    expect(["asked", "edited", "new.txt", "refused"].map((name) => existsSync(join(folder, name)))).toEqual([
      false,
      true,
      true,
      false,
    ]);
    expect(readFileSync(file_path, "utf8")).toBe("two\n");
    expect([told[0], told[4]]).toEqual([
      expect.stringContaining("A reviewer edited this call"),
      expect.stringContaining("it was refused"),
    ]);
    expect(await outcomes(5)).toMatchObject([true, true, true, true, false].map((ok) => ({ ok, flags: [] })));
    const seen = sayso.guard.seen.filter((snapshot) => snapshot.service === service);
    expect(seen.map(({ task }) => task)).toEqual(seen.map(() => TASK));
    expect(seen[0].action.description).toBe(`Claude Code's Bash tool. Project folder: ${folder}`);
  });

  test("runs nothing while Sayso is down, not even a tool that it is allowed", async () => {
    const folder = scratchFolder();
    const settings = { url: `http://127.0.0.1:${await freePort()}`, retries: 0 };
    const told = await claudeCode(folder, "down", [["Bash", { command: "touch ran" }]], {
      settings,
      flags: ["--allowedTools", "Bash"],
    });
    expect([existsSync(join(folder, "ran")), told]).toEqual([false, [expect.stringContaining("cannot be reached")]]);
  });

  test("in shadow mode its own permissions decide", async () => {
    const [folder, { service }] = [scratchFolder(), desk(sayso)];
    await sayso.admin.patch(`/services/${service}`, { mode: "shadow" });
    const calls = ["refused", "other"].map((name) => ["Bash", { command: `touch ${name}` }]);
    await claudeCode(folder, service, calls, { flags: ["--allowedTools", "Bash(touch refused)"] });
    expect(["refused", "other"].map((name) => existsSync(join(folder, name)))).toEqual([true, false]);
  });
});
