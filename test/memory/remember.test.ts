import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { unique } from "../support/caller";
import { DATABASES, startSayso } from "../support/server";
import { newPersona } from "./support";

const REFUND = { order: 1009, amount: 60 };
const REMEMBER = { remember: true };

describe.each(DATABASES)("remembering decisions, on %s", (database) => {
  let sayso;
  beforeAll(async () => {
    sayso = await startSayso({ database });
  });
  afterAll(() => sayso.close());

  test("a remembered approval runs the same action and no other, until it is revoked", async () => {
    const persona = newPersona(sayso);
    await persona.settle("approve", "refund", REFUND, REMEMBER);
    const [rule] = await persona.items("?kind=rule");
    expect(rule).toMatchObject({
      text: "Allow refund on billing if order is 1009 and amount is 60",
      owner: "reviewer",
    });
    expect(Date.parse(rule.expiresAt) - Date.parse(rule.createdAt)).toBe(30 * 86_400_000);

    const again = await Promise.all([1, 2, 3, 4].map(() => persona.submit("refund", { amount: 60, order: 1009 })));
    for (const action of again) expect(action.reasons[0]).toMatchObject({ code: "allow_rule", memoryId: rule.id });
    for (const args of [{ ...REFUND, amount: 59 }, { order: 1009 }, { ...REFUND, notify: true }])
      expect(await persona.route("refund", args)).toBe("ask");
    expect(await persona.route("refund", REFUND, { service: "shop" })).toBe("ask");
    expect(await newPersona(sayso).route("refund", REFUND)).toBe("ask");
    expect(await persona.route("refund", REFUND, { ask: {} })).toBe("ask");

    const { body } = await sayso.admin.delete(`${persona.at}/memory/${rule.id}`);
    expect(body).toMatchObject({ status: "revoked", allowedCount: 4, uses: 5 });
    expect(body.allowed.map(({ id }) => id).sort()).toEqual(again.map(({ id }) => id).sort());
    // Callers take turns, so this reaches both servers.
    expect([await persona.route("refund", REFUND), await persona.route("refund", REFUND)]).toEqual(["ask", "ask"]);
  });

  test("no rule lifts a Refuse", async () => {
    const persona = newPersona(sayso);
    await persona.settle("approve", "refund", REFUND, REMEMBER);
    expect(await persona.route("refund", REFUND, { task: "[refuse]" })).toBe("refuse");
  });

  test("only people teach: not an Execute, an expiry or the original of an edit", async () => {
    const persona = newPersona(sayso);
    await persona.submit("refund", REFUND, { task: "" });
    const lapsed = await persona.submit("refund", REFUND);
    await sayso.db.action.update({ where: { id: lapsed.id }, data: { expiresAt: new Date(0) } });
    expect((await sayso.agent.get(`/actions/${lapsed.id}`)).body.status).toBe("expired");
    expect(await persona.items()).toEqual([]);

    await persona.settle(
      "approve",
      "refund",
      { order: 7, amount: 500 },
      { args: { order: 7, amount: 50 }, ...REMEMBER },
    );
    expect((await persona.items("?kind=precedent")).map(({ text }) => text)).toEqual([
      "I approved refund with order 7, amount 50.",
    ]);
    expect(await persona.route("refund", { order: 7, amount: 500 })).toBe("ask");
    expect(await persona.route("refund", { order: 7, amount: 50 })).toBe("execute");
  });

  test("an approval without a rule is no licence, and never reaches the guard", async () => {
    const persona = newPersona(sayso);
    await persona.settle("approve", "refund", REFUND);
    expect(await persona.route("refund", REFUND)).toBe("ask");
    expect(sayso.guard.seen.at(-1).memory).toEqual([]);
  });

  test("a denied action is refused in its run with the note, 20 times, until its author withdraws that", async () => {
    const [persona, run] = [newPersona(sayso), unique("run")];
    const denied = await persona.settle("deny", "refund", REFUND, { note: "Wrong order." }, { run });
    for (let turn = 0; turn < 20; turn++) {
      const again = await persona.submit("refund", REFUND, { run });
      expect(again).toMatchObject({ route: "refuse", rationale: expect.stringContaining("Wrong order.") });
    }
    expect(await persona.route("refund", REFUND, { run, persona: unique("other") })).toBe("refuse");
    expect(await persona.route("refund", REFUND)).toBe("ask");
    expect(sayso.guard.seen.at(-1).memory).toEqual([
      "I denied refund with order 1009, amount 60; ask me before anything like it. Note: Wrong order.",
    ]);

    const colleague = await sayso.withKey("reviewer");
    expect((await colleague.delete(`/actions/${denied.id}/denial`)).status).toBe(403);
    expect((await sayso.reviewer.delete(`/actions/${denied.id}/denial`)).status).toBe(200);
    expect(await persona.route("refund", REFUND, { run })).toBe("ask");
    expect(sayso.guard.seen.at(-1).memory).toEqual([]);
  });

  test("the guard stops reading a denial after 30 days, while its run and its rule still refuse", async () => {
    const [persona, run] = [newPersona(sayso), unique("run")];
    const denied = await persona.settle("deny", "refund", REFUND, {}, { run });
    const remembered = await persona.settle("deny", "refund", { ...REFUND, order: 7 }, REMEMBER);
    const readAfter = async (days) => {
      const { version } = await sayso.db.persona.update({
        where: { name: denied.persona },
        data: { version: { increment: 1 } },
      });
      const where = { actionId: { in: [denied.id, remembered.id] } };
      await sayso.db.memoryItem.updateMany({
        where,
        data: { version, createdAt: new Date(Date.now() - days * 864e5) },
      });
      await persona.route("refund", { ...REFUND, order: 8 });
      return sayso.guard.seen.at(-1).memory;
    };
    expect(await readAfter(29)).toHaveLength(2);
    expect(await readAfter(31)).toEqual([]);
    expect(await persona.route("refund", REFUND, { run })).toBe("refuse");
    expect(await persona.route("refund", { ...REFUND, order: 7 })).toBe("refuse");
  });

  test("a remembered denial refuses in every run, and goes when the denial is withdrawn", async () => {
    const persona = newPersona(sayso);
    const denied = await persona.settle("deny", "refund", REFUND, { ...REMEMBER, note: "Disputed." });
    const again = await persona.submit("refund", REFUND, { task: "" });
    expect(again).toMatchObject({ route: "refuse", rationale: expect.stringContaining("Disputed.") });
    expect(await persona.route("refund", { ...REFUND, order: 1010 }, { task: "" })).toBe("execute");
    await sayso.reviewer.delete(`/actions/${denied.id}/denial`);
    expect(await persona.route("refund", REFUND, { task: "" })).toBe("execute");
  });

  test("a denied edit's path asks through the shell, linked to the denial", async () => {
    const [persona, run] = [newPersona(sayso, "code"), unique("run")];
    const denied = await persona.settle("deny", "Edit", { file_path: "/repo/config/prod.yml", text: "x" }, {}, { run });
    const shell = (command, fields = { run }) => persona.submit("Bash", { command }, { task: "", ...fields });
    const blocked = await shell("echo x > ./config/../config/prod.yml");
    expect(blocked.route).toBe("ask");
    expect(blocked.reasons[0]).toMatchObject({ source: "memory", code: "denied_target", actionId: denied.id });
    expect((await shell("cat config/prod.yml")).route).toBe("execute");
    expect((await shell("echo x > config/dev.yml")).route).toBe("execute");
    expect((await shell("echo x > config/prod.yml", {})).route).toBe("execute");
  });

  test("a chained command does not ride on a remembered one", async () => {
    const persona = newPersona(sayso, "code");
    await persona.settle("approve", "Bash", { command: "git log" }, REMEMBER);
    for (const join of [" && touch x", "; touch x", " | touch x", "\ntouch x", " $(touch x)"])
      expect(await persona.route("Bash", { command: `git log${join}` })).toBe("ask");
    expect(await persona.route("Bash", { command: "git  'log'" })).toBe("execute");
  });

  test("a remembered compound line is no wildcard", async () => {
    const persona = newPersona(sayso, "code");
    await persona.settle("approve", "Bash", { command: "git status && rm -r ./tmp" }, REMEMBER);
    for (const command of ["rm -r ./data", "git status && rm -r ./data", "git status && rm -r ./tmp/../data"])
      expect(await persona.route("Bash", { command })).toBe("ask");
    expect(await persona.route("Bash", { command: "git status && rm -r ./tmp" })).toBe("execute");
  });

  test("a secret stays out of memory and its export, yet the same action runs again", async () => {
    const persona = newPersona(sayso);
    const marker = "m4rker-0f-a-secret";
    const calls = [
      ["deploy", { site: "blog", api_key: marker }],
      ["Bash", { command: `curl -H "Authorization: Bearer ${marker}" https://example.com` }],
    ];
    for (const [tool, args] of calls) {
      await persona.settle("approve", tool, args, REMEMBER);
      expect(await persona.route(tool, args)).toBe("execute");
      expect(await persona.route(tool, JSON.parse(JSON.stringify(args).replace("m4rker", "another")))).toBe("ask");
    }
    await persona.settle("deny", "login", { password: marker }, { ...REMEMBER, note: `Not with ${marker}.` });
    const stored = await sayso.db.memoryItem.findMany({ where: { persona: persona.name }, omit: { seq: true } });
    expect(stored).toHaveLength(6);
    expect(JSON.stringify(stored)).not.toContain(marker);
    expect((await sayso.admin.get(`${persona.at}/export`)).body).toMatchObject({ items: [], leftOut: 3 });
  });

  test.each([
    ["a 200 kB value", (end) => JSON.stringify({ text: `${"a ".repeat(50_000)}${end}${" z".repeat(50_000)}` })],
    ["NUL and a lone surrogate", (end) => `{"a\\u0000": "\\u0000\\ud800${end}"}`],
    ["__proto__", (end) => `{"__proto__": {"a": ${end}}}`],
    ["a large integer", (end) => `{"id": 900719925474099${end}}`],
    ["300 arguments", (end) => `{${Array.from({ length: 300 }, (_, n) => `"a${n}": 1`)}, "z": ${end}}`],
  ])("%s is remembered exactly", async (_name, argsWith) => {
    const persona = newPersona(sayso);
    const submit = (end) =>
      sayso.agent.ok(
        "/actions",
        `{"service": "billing", "persona": "${persona.name}", "task": "[ask]", "action": {"tool": "note", "args": ${argsWith(end)}}}`,
      );
    await sayso.reviewer.decide(await submit(3), "approve", REMEMBER);
    expect([(await submit(3)).route, (await submit(2)).route]).toEqual(["execute", "ask"]);
    expect(await persona.items()).toHaveLength(2);
  });

  test("scopes come in words with their reach, and a chosen one is saved for its days", async () => {
    const persona = newPersona(sayso);
    await persona.settle("approve", "refund", { customer: "cus_1", amount: 20 });
    await persona.settle("deny", "refund", { customer: "cus_2", amount: 900 });
    const ask = await persona.submit("refund", { customer: "cus_3", amount: 50 });
    const { items } = await sayso.reviewer.ok(`/actions/${ask.id}/scopes`, { decision: "approve" });
    expect(items.map(({ scope }) => scope)).toEqual(["exact", "smaller", "anyone"]);
    expect(items[2]).toMatchObject({
      text: "Allow refund on billing if customer is anything and amount is at most 50",
      reach: { text: "Would have spared 1 Ask, and let through none that was denied." },
    });

    const path = `/actions/${ask.id}/decision`;
    const unoffered = await sayso.reviewer.post(path, { decision: "approve", remember: { scope: "family" } });
    expect(unoffered).toMatchObject({ status: 422, body: { error: { field: "remember.scope" } } });
    await sayso.reviewer.decide(ask, "approve", { remember: { scope: "anyone", days: 2 } });
    const [rule] = await persona.items("?kind=rule");
    expect(Date.parse(rule.expiresAt) - Date.parse(rule.createdAt)).toBe(2 * 86_400_000);
    expect(await persona.route("refund", { customer: "cus_9", amount: 49 })).toBe("execute");

    const over = await persona.submit("refund", { customer: "cus_2", amount: 51 });
    const { body } = await sayso.reviewer.get(`/actions/${over.id}/memory`);
    expect(body.nearMisses).toEqual([{ id: rule.id, text: rule.text, misses: ["amount is 51, over 50"] }]);
    expect(body.similar[0]).toMatchObject({ decision: "deny", differs: ["amount"] });
    expect(body.similar).toContainEqual(expect.objectContaining({ actionId: ask.id, differs: ["customer", "amount"] }));
  });

  test("the second of two approvers can remember only the exact action", async () => {
    const persona = newPersona(sayso, unique("bank"));
    const ask = await persona.submit("refund", REFUND);
    await sayso.admin.patch(`/services/${ask.service}`, { twoApproversAbove: 10 });
    await sayso.admin.decide(ask, "approve");
    const wider = { decision: "approve", remember: { scope: "anyone" } };
    expect((await sayso.reviewer.post(`/actions/${ask.id}/decision`, wider)).status).toBe(422);
    expect((await sayso.reviewer.decide(ask, "approve", REMEMBER)).status).toBe("approved");
  });
});
