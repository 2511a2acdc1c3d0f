import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { canonicalJson } from "../json";
import { overlap } from "./conflicts";
import { allowedBy, matches, restricts } from "./match";
import { RuleIndex } from "./rule-index";
import { scopesOf } from "./scopes";

const subject = (tool, args, seen = []) => ({
  service: "s",
  tool,
  args,
  digest: canonicalJson([tool, args]),
  seen: (arg) => seen.includes(arg),
});
const rule = (effect, tool, ...bounds) => ({ effect, service: "s", tool, bounds, otherArguments: effect !== "allow" });
const on = (arg, kind, value) => (kind === "oneOf" ? { arg, kind, values: value } : { arg, kind, value });

describe("an allow rule's bound", () => {
  test.each([
    [on("a", "equal", 60), [60], ["60", 61, [60], null]],
    [on("a", "equal", [1, 2]), [[1, 2]], [[2, 1], [1], 1]],
    [on("path", "equal", "/srv/a.txt"), ["/srv/./b/../a.txt", "//srv/a.txt"], ["srv/a.txt", "/srv/A.txt"]],
    [on("a", "oneOf", ["x", 2]), ["x", 2, ["x", 2]], ["2", ["x", "y"], [], { x: "x" }]],
    [on("a", "atMost", 50), [0, 50, "49.99", [1, 2]], [50.01, -1, "5e9", "", null, true, [1, 51], { n: 1 }]],
    [on("a", "prefix", "TCK-"), ["TCK-1"], ["tck-1", "xTCK-1", "TCK-1/../admin", 7]],
    [
      on("a", "prefix", "/srv/data"),
      ["/srv/data", "/srv/data/a/../b"],
      ["/srv/database", "/srv/data/../etc", "/srv/data/%2e%2e/etc", "/srv/data/..\\etc", "srv/data/a"],
    ],
    [on("file", "prefix", "./"), ["a", "./a/b"], ["../a", "/a", "~/a", "a/../../b"]],
    [
      on("a", "prefix", "https://api.example.com/v1"),
      ["https://API.example.com/v1/x?y=1"],
      [
        "https://api.example.com.evil.test/v1",
        "https://api.example.com@evil.test/v1",
        "https://api.example.com/v1/../admin",
        "https://api.example.com/v10",
        "http://api.example.com/v1",
      ],
    ],
    [
      on("a", "domain", "example.com"),
      ["ana@Example.com", "https://docs.example.com/x", ["a@example.com", "b@example.com"]],
      [
        "ana@notexample.com",
        "a@evil.test, b@example.com",
        "https://evil.test/example.com",
        "https://evil.test\\@example.com",
      ],
    ],
  ])("%j", (bound, allowed, others) => {
    const covers = (value) => matches(rule("allow", "t", bound), subject("t", { [bound.arg]: value }));
    expect(allowed.filter(covers)).toEqual(allowed);
    expect(others.filter(covers)).toEqual([]);
    expect(matches(rule("allow", "t", bound), subject("t", {}))).toBe(false);
  });

  test("reaches into objects, where an unnamed field is a mismatch too", () => {
    const small = rule("allow", "t", on("pay.amount", "atMost", 5));
    expect(matches(small, subject("t", { pay: { amount: 5 } }))).toBe(true);
    for (const args of [{ pay: { amount: 5, to: "x" } }, { "pay.amount": 5 }, { pay: { amount: 5 }, "pay.amount": 9 }])
      expect(matches(small, subject("t", args))).toBe(false);
  });

  test("with a masked secret takes any secret there, and no shell syntax", () => {
    const login = rule("allow", "bash", on("command", "equal", "login --token [secret]"));
    const covers = (command) => matches(login, subject("bash", { command }));
    expect(covers("login --token abcd1234")).toBe(true);
    expect(["login --token ab$(id)", "login --token abcd|sh", "login --token abcd>out"].filter(covers)).toEqual([]);
  });
});

describe("a restriction", () => {
  test.each([
    [on("a", "equal", "Cus_1"), ["cus_1 ", ["x", "CUS_1"]], [], ["cus_10"]],
    [on("a", "equal", 1009), ["1009", "1009.0"], [], [100]],
    [on("a", "atLeast", 500), [500, "900", [1, 600]], ["1,000", -900, null], [499]],
    [on("a", "prefix", "/etc"), ["/tmp/../etc/x"], ["/ETC/x"], ["/etcetera"]],
    [on("a", "domain", "evil.test"), ["a@EVIL.test", "https://evil.test./x"], ["Ana <a@evil.test>"], ["a@example.com"]],
  ])("%j", (bound, yes, unsure, no) => {
    for (const [verdict, values] of Object.entries({ yes, unsure, no }))
      for (const a of values)
        expect([a, restricts(rule("refuse", "t", bound), subject("t", { a, b: 1 }))]).toEqual([a, verdict]);
  });

  test("is not hidden by naming its value a secret, nor evaded by leaving an amount out", () => {
    const hidden = subject("t", { to: "mallory", token: "mallory" });
    expect(restricts(rule("refuse", "t", on("to", "equal", "mallory")), hidden)).toBe("yes");
    expect(restricts(rule("refuse", "t", on("amount", "atLeast", 5)), hidden)).toBe("unsure");
  });

  test.each([
    ["ls && git push origin", "yes"],
    ["echo $(/usr/bin/git push)", "yes"],
    ["sudo git -C x push", "unsure"],
    ["sh -c 'git push'", "unsure"],
    ["git $VERB", "unsure"],
    ['echo "open', "unsure"],
    ["git pull $REMOTE_LESS || true; echo $HOME", "unsure"],
    ["git status; echo $HOME", "no"],
  ])("on git push holds of %j: %s", (command, verdict) => {
    expect(restricts(rule("refuse", "bash", on("command", "prefix", "git push")), subject("bash", { command }))).toBe(
      verdict,
    );
  });
});

describe("shell lines", () => {
  const remembered = ["git status", "head -5", "sh", "cd /tmp/x && rm -r *", 'rm "*.log"', "rm -r ./tmp", "cd /"];
  const rules = [
    ...remembered.map((line) => rule("allow", "bash", on("command", "equal", line))),
    rule("allow", "bash", on("command", "prefix", "git log")),
  ];
  const covered = (command) => allowedBy(rules, subject("bash", { command })).length > 0;

  test.each([
    "git status && git log -3",
    "git log --oneline | head -5; git status",
    "cd /tmp/x && rm -r *",
    "rm -r ./a/../tmp",
  ])("%j is covered part by part", (line) => expect(covered(line)).toBe(true));

  test.each([
    "git logs",
    "git log --output=x",
    "git log > x",
    "git status > x",
    "PAGER=evil git log",
    "git log $X",
    "git log `touch x`",
    "git log & touch x",
    "git log | sh",
    "rm -r *",
    "rm *.log",
    "cd / && rm -r ./tmp",
    "rm -r ./tmp ./data",
    "git() { touch x; }; git status",
    "",
    "git log 'open",
  ])("%j is not", (line) => expect(covered(line)).toBe(false));
});

describe("laws", () => {
  const scalar = fc.constantFrom(
    1,
    "1",
    50,
    -2,
    "x",
    "X",
    "/a/b",
    "/a/./b",
    "a@b.io",
    "cus_1234",
    null,
    true,
    "ls",
    "ls; id",
  );
  const value = fc.oneof(scalar, fc.array(scalar, { maxLength: 2 }), fc.dictionary(fc.constant("id"), scalar));
  const args = fc.dictionary(fc.constantFrom("amount", "path", "to", "token", "note", "command"), value, {
    maxKeys: 3,
  });
  const call = fc.tuple(fc.constantFrom("t", "bash"), args).map(([tool, each]) => subject(tool, each, ["to"]));
  const decision = fc.constantFrom("approve", "deny");
  const check = (...property) => fc.assert(fc.property(...property), { seed: 5, numRuns: 100 });

  test("every scope matches its own call, and none allows the original of an edit", () =>
    check(decision, call, call, (made, own, original) => {
      fc.pre(own.digest !== original.digest);
      for (const scope of scopesOf(made, own, made === "approve" ? original : undefined)) {
        expect(matches(scope.rule, own)).toBe(true);
        if (made === "approve") expect(matches(scope.rule, original)).toBe(false);
      }
    }));

  test("the index never loses a rule that matches", () =>
    check(fc.array(fc.tuple(decision, call), { minLength: 8 }), fc.array(call, { minLength: 8 }), (decided, calls) => {
      const rules = decided.flatMap(([made, each]) => scopesOf(made, each).map((scope) => scope.rule));
      const index = new RuleIndex();
      for (const each of rules) index.add(each);
      for (const each of [...calls, ...decided.map(([, own]) => own)]) {
        const found = new Set(index.candidates(each));
        expect(rules.filter((one) => matches(one, each) && !found.has(one))).toEqual([]);
      }
    }));
});

test.each([
  [on("a", "atMost", 50), on("a", "atLeast", 50), true],
  [on("a", "atMost", 50), on("a", "atLeast", 51), false],
  [on("a", "prefix", "/srv/"), on("a", "prefix", "/srv/keys/"), true],
  [on("a", "domain", "a.io"), on("a", "domain", "b.io"), false],
  [on("a", "seen"), on("a", "equal", 1), true],
  [on("a", "equal", 1), on("b", "equal", 1), false],
  [on("command", "prefix", "git"), on("command", "prefix", "git push"), true],
  [on("command", "prefix", "git log"), on("command", "prefix", "git push"), false],
])("allowing %j and refusing %j conflict: %s", (allowed, held, conflicts) => {
  expect(overlap(rule("allow", "bash", allowed), rule("refuse", "bash", held))).toBe(conflicts);
});
