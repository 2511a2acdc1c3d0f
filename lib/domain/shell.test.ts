import { expect, test } from "vitest";
import { shellLineOf, shellParts } from "./shell";

const programs = (line) => shellParts(line)?.map((part) => part.words[0]);

test.each([
  "git log && touch x",
  "git log; touch x",
  "git log | touch x",
  "git log\ntouch x",
  "git log $(touch x)",
  'git log "`touch x`"',
  "git log <(touch x)",
  "git log <<E\n$(touch x)\nE",
])("finds both programs in %j", (line) => expect(programs(line)).toEqual(["git", "touch"]));

test("unquotes words and separates redirections", () => {
  expect(shellParts(`CI=1 grep 'a b' "c" < in > out 2>&1 2>/dev/null`)).toEqual([
    { assignments: ["CI=1"], words: ["grep", "a b", "c"], writes: ["out"], reads: ["in"], dynamic: false },
  ]);
});

test("a group's redirection is a part, and a variable makes a part dynamic", () => {
  expect(shellParts("(ls) > out")?.flatMap((part) => part.writes)).toEqual(["out"]);
  expect(shellParts('rm "$DIR"')?.[0].dynamic).toBe(true);
});

test("a broken line has no parts", () => {
  expect(shellParts('echo "open')).toBeNull();
  expect(shellParts("echo $(if)")).toBeNull();
});

test("only a shell tool has a shell line", () => {
  expect(shellLineOf({ tool: "runCommand", args: { cmd: "ls" } })).toEqual({ argument: "cmd", line: "ls" });
  expect(shellLineOf({ tool: "set_lights", args: { command: "off" } })).toBeNull();
});
