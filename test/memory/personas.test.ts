import { afterAll, beforeAll, expect, test } from "vitest";
import { startSayso } from "../support/server";
import { newPersona } from "./support";

let sayso;
beforeAll(async () => {
  sayso = await startSayso();
});
afterAll(() => sayso.close());

const upTo = (value) => [{ arg: "amount", kind: "atMost", value }];
const atLeast = (value) => [{ arg: "amount", kind: "atLeast", value }];
const SURE = { task: "" };

test("a note reaches the guard as it is added, edited, expired and revoked", async () => {
  const persona = newPersona(sayso);
  const read = async () => (await persona.submit("refund", {})) && sayso.guard.seen.at(-1).memory;
  const { id } = await sayso.admin.ok(`/personas/%20${persona.name.toUpperCase()}/memory`, {
    kind: "note",
    text: "One.",
  });
  const item = `${persona.at}/memory/${id}`;
  expect(await read()).toEqual(["One."]);
  await sayso.admin.patch(item, { text: "Two." });
  expect(await read()).toEqual(["Two."]);
  await sayso.admin.patch(item, { expiresAt: new Date(0).toISOString() });
  expect(await read()).toEqual([]);
  expect(await persona.items()).toMatchObject([{ text: "Two.", status: "expired" }]);
  await sayso.admin.patch(item, { expiresAt: null });
  expect(await read()).toEqual(["Two."]);
  await sayso.admin.delete(item);
  expect(await read()).toEqual([]);
  expect(await persona.items()).toEqual([]);
  expect((await sayso.admin.patch(item, { text: "Three." })).status).toBe(409);
});

test("refuse beats ask, and ask beats allow", async () => {
  const persona = newPersona(sayso);
  await persona.addRule("allow", "refund", upTo(1_000));
  await persona.addRule("ask", "refund", atLeast(100));
  await persona.addRule("refuse", null, atLeast(500), { service: null });
  const routes = await Promise.all([99, 100, 500].map((amount) => persona.route("refund", { amount })));
  expect(routes).toEqual(["execute", "ask", "refuse"]);
  expect(await persona.route("pay", { amount: "600", extra: 1 }, SURE)).toBe("refuse");
  expect(await persona.route("pay", { amount: "all" }, SURE)).toBe("ask");
  expect(await persona.route("get_order", { id: 1 }, SURE)).toBe("execute");
});

test("a restriction that cannot be read blocks Execute, and an allow rule that cannot allows nothing", async () => {
  const persona = newPersona(sayso);
  const rules = [await persona.addRule("refuse", "refund", atLeast(500)), await persona.addRule("allow", "pay")];
  const body = JSON.stringify({ bounds: [{ arg: "amount", kind: "fromTheFuture" }], otherArguments: true });
  await sayso.db.memoryItem.updateMany({ where: { id: { in: rules.map(({ id }) => id) } }, data: { body } });
  const action = await persona.submit("refund", { amount: 1 }, SURE);
  expect(action).toMatchObject({ route: "ask", rationale: expect.stringContaining("cannot be read") });
  expect(await persona.route("pay", {})).toBe("ask");
  expect(await persona.route("pay", {}, SURE)).toBe("execute");
});

test("an edit applies at once, and one from a stale version is a 409", async () => {
  const persona = newPersona(sayso);
  const { id, version } = await persona.addRule("allow", "refund", upTo(50));
  expect(await persona.route("refund", { amount: 40 })).toBe("execute");
  const edit = (change) => sayso.admin.patch(`${persona.at}/memory/${id}`, change);
  expect((await edit({ bounds: upTo(30), version })).body.text).toBe("Allow refund on billing if amount is at most 30");
  expect((await edit({ bounds: upTo(90), version })).status).toBe(409);
  expect(await persona.route("refund", { amount: 40 })).toBe("ask");
  await edit({ expiresAt: new Date(0).toISOString() });
  expect(await persona.route("refund", { amount: 20 })).toBe("ask");
});

test.each([
  [{ kind: "note", text: " " }, "text"],
  [{ kind: "note", text: "a\u0000" }, "text"],
  [{ kind: "note", text: "a", expiresAt: "2037-06-01 00:00:00" }, "expiresAt"],
  [{ kind: "precedent" }, "kind"],
  [{ kind: "rule", effect: "allow", service: "billing" }, "tool"],
  [{ kind: "rule", effect: "allow", service: "billing", tool: "x", otherArguments: true }, "otherArguments"],
  [{ kind: "rule", effect: "ask", bounds: [{ arg: "amount", kind: "atMost", value: "x" }] }, "bounds[0].value"],
  [{ kind: "rule", effect: "ask", bounds: [{ arg: "password", kind: "equal", value: "hunter22" }] }, "bounds[0]"],
])("%j is a 422 that names %s", async (draft, field) => {
  const reply = await sayso.admin.post(`${newPersona(sayso).at}/memory`, draft);
  expect(reply).toMatchObject({ status: 422, body: { error: { field } } });
});

test.each(["2037-06-01 02:00:00+0200", "2037-06-01T00:00:00Z"])("the expiry %s is read", async (expiresAt) => {
  const note = await sayso.admin.ok(`${newPersona(sayso).at}/memory`, { kind: "note", text: "Be brief.", expiresAt });
  expect(note.expiresAt).toBe("2037-06-01T00:00:00.000Z");
});

test("an export imports into another persona once, whole or not at all", async () => {
  const [from, to] = [newPersona(sayso), newPersona(sayso)];
  await from.addRule("allow", "refund", upTo(50));
  await sayso.admin.ok(`${from.at}/memory`, { kind: "note", text: "Ask me before any refund." });
  await sayso.admin.patch(from.at, { preset: "cautious" });
  const { body: file, text } = await sayso.admin.get(`${from.at}/export`);

  const broken = { items: [...file.items, { kind: "rule", effect: "allow" }] };
  expect((await sayso.admin.post(`${to.at}/import`, broken)).body.error.field).toBe("items[2].service");
  expect(await to.items()).toEqual([]);
  const asSaved = `\uFEFF${JSON.stringify(file, null, 2).replaceAll("\n", "\r\n")}\r\n\r\n`;
  expect(await sayso.admin.ok(`${to.at}/import`, asSaved)).toEqual({ added: 2, skipped: 0 });
  expect(await sayso.admin.ok(`${to.at}/import`, text)).toEqual({ added: 0, skipped: 2 });
  expect((await sayso.admin.get(`${to.at}/export`)).text).toBe(text);
  expect(await to.route("refund", { amount: 50 })).toBe("execute");
});

test("of many notes the guard gets a few, with the one that names the action; the list pages and searches", async () => {
  const persona = newPersona(sayso);
  const filler = Array.from({ length: 300 }, (_, n) => `Keep report ${n} short.`);
  const texts = ["Ask me before refunds to cus_91.", "100% of it.", ...filler];
  await sayso.admin.ok(`${persona.at}/import`, { items: texts.map((text) => ({ kind: "note", text })) });
  await persona.submit("refund", { customer: "cus_91" });
  expect(sayso.guard.seen.at(-1).memory).toHaveLength(16);
  expect(sayso.guard.seen.at(-1).memory[0]).toBe(texts[0]);

  const first = (await sayso.admin.get(`${persona.at}/memory?limit=300`)).body;
  const rest = (await sayso.admin.get(`${persona.at}/memory?cursor=${first.next}`)).body;
  expect([first.items.length, rest.items.length, rest.next]).toEqual([300, 2, null]);
  expect((await persona.items("?q=0%25")).map(({ text }) => text)).toEqual(["100% of it."]);
});

test("conflicts name an overridden allow rule and one that covers a denial", async () => {
  const persona = newPersona(sayso);
  await persona.settle("deny", "refund", { amount: 20 });
  const allow = await persona.addRule("allow", "refund", upTo(50));
  await persona.addRule("refuse", "refund", atLeast(51));
  const ask = await persona.addRule("ask", "refund", atLeast(40));
  expect((await sayso.admin.get(`${persona.at}/conflicts`)).body.items).toMatchObject([
    { allow: { id: allow.id }, against: { text: expect.stringContaining("I denied refund") } },
    { allow: { id: allow.id }, against: { id: ask.id } },
  ]);
});

test("trying an action and previewing a rule change nothing", async () => {
  const persona = newPersona(sayso);
  await persona.addRule("allow", "refund", [...upTo(50), { arg: "order", kind: "seen" }]);
  const action = { tool: "refund", args: { order: 1009, amount: 5 } };
  const tried = (task) => sayso.admin.ok(`${persona.at}/try`, { service: "billing", task, action });
  expect((await tried("Refund order 1009.")).effect).toBe("allow");
  expect(await tried("Refund order 10091.")).toMatchObject({
    effect: null,
    nearMisses: [{ misses: ["order is 1009, not from the task or a look-up"] }],
  });
  await persona.submit("pay", { amount: 70 }, SURE);
  const draft = { kind: "rule", effect: "ask", bounds: atLeast(60) };
  expect((await sayso.admin.ok(`${persona.at}/reach`, draft)).reach).toMatchObject({ executed: 1, denied: 0 });
  expect(await persona.items()).toMatchObject([{ uses: 0 }]);
});

test("an admin who is limited to a service sees and changes only its memory", async () => {
  const persona = newPersona(sayso);
  const limited = await sayso.withKey("admin", { services: ["shop"] });
  const billing = await persona.addRule("refuse", "refund");
  const everywhere = await persona.addRule("refuse", "wipe", [], { service: null });
  const own = await limited.ok(`${persona.at}/memory`, { kind: "note", text: "Ours.", service: "shop" });
  expect((await limited.get(`${persona.at}/memory`)).body.items.map(({ id }) => id)).toEqual([own.id, everywhere.id]);
  expect((await limited.delete(`${persona.at}/memory/${billing.id}`)).status).toBe(404);
  expect((await limited.delete(`${persona.at}/memory/${everywhere.id}`)).status).toBe(403);
  expect((await limited.patch(`${persona.at}/memory/${own.id}`, { service: null })).status).toBe(403);
  expect((await limited.patch(persona.at, { preset: "permissive" })).status).toBe(403);
  expect((await sayso.admin.get(persona.at)).body).toMatchObject({ preset: "balanced", rules: 2, notes: 1 });
});
