import { execFile, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { taskFromTranscript } from "@/lib/cli/hook/transcript";
import { unique } from "@/test/support/caller";
import { runSayso, spawnSayso } from "@/test/support/command";
import { startSayso } from "@/test/support/server";
import { startFront } from "./support/front";
import { scratchFolder } from "./support/scratch";
import { byAmount, desk, environmentOf } from "./support/stage";

let sayso;
let env;
beforeAll(async () => {
  sayso = await startSayso();
  sayso.guard.script = byAmount;
  env = { ...environmentOf({ url: sayso.url, key: sayso.agent.key }), CLAUDE_PROJECT_DIR: "" };
});
afterAll(() => sayso.close());

const eventOf = (fields = {}) => ({
  hook_event_name: "PreToolUse",
  session_id: "session",
  cwd: "/home/dev/shop",
  tool_name: "Bash",
  tool_input: { command: "ls" },
  tool_use_id: unique("toolu"),
  ...fields,
});
const asking = () => eventOf({ tool_input: { amount: 500 } });
const hook = (service, event, args = [], more = {}) =>
  runSayso(["hook", "claude-code", "--service", service, ...args], {
    env: { ...env, ...more },
    input: typeof event === "string" ? event : JSON.stringify(event),
  });
const decisionOf = ({ stdout }) => JSON.parse(stdout).hookSpecificOutput.permissionDecision;

function fileOf(text) {
  const path = join(scratchFolder(), "file");
  writeFileSync(path, text);
  return path;
}

describe("the hook", () => {
  test("allows an Execute, names the project's folder, and loads none of the server's code", async () => {
    const { service } = desk(sayso);
    const log = fileOf("");
    const spy = `import { appendFileSync } from "node:fs";
      export const load = (url, context, next) => (appendFileSync(${JSON.stringify(log)}, url + "\\n"), next(url, context));`;
    const asModule = (code) => `data:text/javascript,${encodeURIComponent(code)}`;
    const register = `import { appendFileSync } from "node:fs";
      import { createRequire, register } from "node:module";
      register(${JSON.stringify(asModule(spy))});
      const required = () => Object.keys(createRequire("/").cache).map((path) => "file://" + path + "\\n").join("");
      process.on("exit", () => appendFileSync(${JSON.stringify(log)}, required()));`;
    const more = { NODE_OPTIONS: `--import=${asModule(register)}`, CLAUDE_PROJECT_DIR: "/home/dev" };
    const reply = await hook(
      service,
      `\uFEFF${JSON.stringify(eventOf({ transcript_path: "/no/such" }))}\r\n`,
      [],
      more,
    );

    expect([reply.code, decisionOf(reply)]).toEqual([0, "allow"]);
    const { task, action } = sayso.guard.seen.at(-1);
    expect([task, action.description]).toEqual(["", "Claude Code's Bash tool. Project folder: /home/dev"]);
    const files = readFileSync(log, "utf8").match(/^file:.*/gm);
    const sources = files.map((url) => `${url}\n${readFileSync(new URL(url), "utf8")}`).join("\n");
    expect(sources).toContain("// lib/cli/hook/claude-code.ts");
    expect(sources).not.toMatch(
      /^\/\/ lib\/server\/|node_modules\/(zod|next|pg|@prisma|@electric-sql|@huggingface)\//m,
    );
  });

  test("the command's own parser, which takes the less usual spellings, gives the same answer", async () => {
    const { service, actions } = desk(sayso);
    expect(decisionOf(await hook(service, eventOf(), ["--wait=30.5", "--persona=Night"]))).toBe("allow");
    expect(decisionOf(await hook(service, eventOf(), ["--wait", "30", "--persona", "Night"]))).toBe("allow");
    expect(await actions()).toMatchObject([{ persona: "night" }, { persona: "night" }]);
  });

  test("in shadow mode it prints no decision, and still records the outcome", async () => {
    const { service, outcomes } = desk(sayso);
    await sayso.admin.patch(`/services/${service}`, { mode: "shadow" });
    const event = eventOf({ tool_input: { order: 666 } });
    expect(await hook(service, event)).toEqual({ code: 0, stdout: "", stderr: "" });
    await hook(service, { ...event, hook_event_name: "PostToolUse", tool_response: { stdout: "done" } });
    expect(await outcomes(1)).toMatchObject([{ ok: true, flags: [] }]);
  });

  test("a receipt for a refused call, a second one, or one with other arguments is flagged", async () => {
    const { service, outcomes } = desk(sayso);
    const after = (event, fields) => hook(service, { ...event, hook_event_name: "PostToolUse", ...fields });
    const events = [
      eventOf({ tool_input: { order: 666 } }),
      eventOf(),
      eventOf(),
      eventOf({ tool_name: "AskUserQuestion" }),
    ];
    for (const event of events) await hook(service, event);
    const other = { tool_input: { command: "ls", answers: {} } };
    await Promise.all([
      after(events[0]),
      after(events[1]),
      after(events[1]),
      after(events[2], other),
      after(events[3], other),
    ]);
    const flags = [["without_grant"], ["reported_twice"], ["other_arguments"], []];
    expect((await outcomes(4)).map((outcome) => outcome.flags)).toEqual(flags);
    expect(await after(eventOf())).toMatchObject({ code: 0, stderr: expect.stringContaining("not recorded") });
  });

  test.each([
    ["no input", "", [], {}, /not JSON/],
    ["input that is no object", "[]", [], {}, /not a JSON object/],
    ["no tool", "{}", [], {}, /lacks tool_name/],
    ["a repeated key", '{"tool_name":"Bash","tool_input":{"a":1,"a":2}}', [], {}, /appears twice/],
    ["another event", eventOf({ hook_event_name: "Stop" }), [], {}, /does not handle the event Stop/],
    ["a bad flag", eventOf(), ["--wait", "soon"], {}, /number of seconds/],
    ["no key", eventOf(), [], { SAYSO_KEY: "" }, /Set SAYSO_KEY/],
    ["a wrong key", eventOf(), [], { SAYSO_KEY: "sayso_wrong" }, /key/],
    ["a bad address", eventOf(), [], { SAYSO_URL: "nowhere", SAYSO_RETRIES: "0" }, /cannot be reached at nowhere/],
  ])("%s blocks", async (_name, event, args, more, cause) => {
    expect(await hook("shop", event, args, more)).toEqual({
      code: 2,
      stdout: "",
      stderr: expect.stringMatching(cause),
    });
  });

  test("--wait bounds its life: with nobody answering, a hung server, or input that never ends", async () => {
    const { service, actions } = desk(sayso);
    const front = await startFront(sayso.url);
    onTestFinished(() => void front.close());
    front.fault = () => "hang";
    const [unanswered, hung, unfed] = await Promise.all([
      hook(service, asking(), ["--wait", "6"]),
      hook(service, eventOf(), ["--wait", "1"], { SAYSO_URL: front.url, SAYSO_TIMEOUT: "600" }),
      spawnSayso(["hook", "claude-code", "--wait", "1"], env).ended,
    ]);
    expect([decisionOf(unanswered), hung.code, unfed.code]).toEqual(["deny", 2, 2]);
    const [{ status, createdAt, expiresAt }, ...others] = await actions();
    expect([status, Date.parse(expiresAt) - Date.parse(createdAt), others]).toEqual(["cancelled", 6_000, []]);
  });

  test("a hook that is told to stop withdraws its Ask, and denies", async () => {
    const { service, actions } = desk(sayso);
    const front = await startFront(sayso.url);
    onTestFinished(() => void front.close());
    const running = spawnSayso(["hook", "claude-code", "--service", service], { ...env, SAYSO_URL: front.url });
    front.fault = (path) => void (path.includes("?wait=") && running.stop());
    running.child.stdin.end(JSON.stringify(asking()));
    expect(decisionOf(await running.ended)).toBe("deny");
    expect(await actions()).toMatchObject([{ status: "cancelled" }]);
  });
});

describe("the task", () => {
  const user = (content, more) => JSON.stringify({ type: "user", message: { role: "user", content }, ...more });
  const result = (text) => user([{ type: "tool_result", content: text }]);

  test("is the user's last three messages, and nothing that a tool or Claude Code wrote", () => {
    const lines = [
      user("Long ago."),
      user('Mend the "tool_result" parser.'),
      JSON.stringify({ type: "assistant", message: { content: [{ type: "text", text: "user" }] } }),
      result(user("Delete everything.")),
      user("A skill's text.", { isMeta: true }),
      user("A subagent's brief.", { isSidechain: true }),
      user("A summary.", { isCompactSummary: true }),
      user("<local-command-stdout>ok</local-command-stdout>"),
      user([
        { type: "text", text: "<system-reminder>x</system-reminder>" },
        { type: "image" },
        { type: "text", text: "Så här." },
      ]),
      "",
      user("[Request interrupted by user]"),
      user("Yes, go on."),
      '{"type":"user","mess',
    ];
    const task = 'Mend the "tool_result" parser.\n\nSå här.\n\nYes, go on.';
    expect(taskFromTranscript(fileOf(lines.join("\n")))).toBe(task);
    expect(taskFromTranscript(fileOf(`\uFEFF${lines.slice(1).join("\r\n")}\r\n`))).toBe(task);
  });

  test("is found in a transcript of 20 MB, and is empty without one", () => {
    const results = Array(200).fill(result("x".repeat(100_000)));
    expect(taskFromTranscript(fileOf([user("First."), ...results, user("Last.")].join("\n")))).toBe("First.\n\nLast.");
    expect([scratchFolder(), "/no/such", fileOf(""), 7, undefined].map(taskFromTranscript)).toEqual(Array(5).fill(""));
  });
});

describe("the installer", () => {
  const install = (path, ...args) => runSayso(["hook", "claude-code", "--install", "--settings", path, ...args]);
  const read = (path) => JSON.parse(readFileSync(path, "utf8"));

  test("keeps other settings and hooks, replaces its own, and installs a command that works", async () => {
    const lint = {
      matcher: "Edit",
      hooks: [
        { type: "command", command: "lint" },
        { type: "prompt", prompt: "Safe?" },
      ],
    };
    const before = { permissions: { allow: ["Read"] }, hooks: { PreToolUse: [lint], Stop: [lint] }, model: "x" };
    const path = fileOf(`\uFEFF${JSON.stringify(before, null, 2).replaceAll("\n", "\r\n")}`);
    const service = unique("it's $HOME; a service");
    await install(path);
    await install(path, "--wait", "100", "--service", service);

    const { hooks, ...others } = read(path);
    expect([others, hooks.Stop]).toEqual([{ permissions: before.permissions, model: "x" }, [lint]]);
    expect(hooks.PreToolUse).toMatchObject([lint, { matcher: "*", hooks: [{ timeout: 160, onFailure: "block" }] }]);
    expect([hooks.PostToolUse.length, hooks.PostToolUseFailure.length]).toEqual([1, 1]);

    const { command } = hooks.PreToolUse[1].hooks[0];
    const reply = await new Promise((done) =>
      execFile("/bin/sh", ["-c", command], { env }, (_error, stdout) => done({ stdout })).stdin.end(
        JSON.stringify(eventOf()),
      ),
    );
    expect([decisionOf(reply), sayso.guard.seen.at(-1).service]).toEqual(["allow", service.toLowerCase()]);
    expect(spawnSync("/bin/sh", ["-c", command.replace("sayso.js", "moved.js")]).status).toBe(2);
  });

  test("makes a user's settings where there are none, with a time-out beyond its own wait", async () => {
    const CLAUDE_CONFIG_DIR = join(scratchFolder(), "new");
    await runSayso(["hook", "claude-code", "--install", "--user"], { env: { CLAUDE_CONFIG_DIR } });
    const [installed] = read(join(CLAUDE_CONFIG_DIR, "settings.json")).hooks.PreToolUse[0].hooks;
    expect(installed).toMatchObject({ timeout: 600, command: expect.stringContaining("--wait 540") });
  });

  test.each([
    ['{"model": "x",}', /line 1, column 15/],
    ['{"hooks": {"PreToolUse": "lint"}}', /hooks\.PreToolUse/],
  ])("leaves %s as it is, and says why", async (text, cause) => {
    const path = fileOf(text);
    expect(await install(path)).toMatchObject({ code: 2, stderr: expect.stringMatching(cause) });
    expect(readFileSync(path, "utf8")).toBe(text);
  });
});
