import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { unique } from "./support/caller";
import { DATABASES, startSayso } from "./support/server";

describe.each(DATABASES)("the inbox and history, on %s", (database) => {
  let sayso;
  beforeAll(async () => {
    sayso = await startSayso({ database, servers: 1 });
  });
  afterAll(() => sayso.close());

  const found = async (query, who = sayso.manager) =>
    (await who.get(`/actions?${new URLSearchParams(query)}`)).body.items.map(({ id }) => id);
  const call = (tool, args) => ({ action: { tool, args } });

  test("each filter finds its action and not the other", async () => {
    const service = unique("s");
    const other = await sayso.agent.submit({ service });
    await sayso.db.action.update({ where: { id: other.id }, data: { createdAt: new Date("2020-01-01T12:00:00Z") } });
    const agent = await sayso.withKey("agent", { name: "Courier" });
    const ask = await agent.submit({
      service,
      persona: "night",
      task: "[ask] Ship it",
      ...call("ship", { to: "Oslo" }),
    });
    await agent.ok(`/actions/${ask.id}/outcome`, { ok: true });
    await sayso.db.action.update({ where: { id: ask.id }, data: { ruleId: "mem_1", wouldRoute: "refuse" } });
    const filters = [
      { status: "pending" },
      { route: "ask" },
      { wouldRoute: "refuse" },
      { persona: "Night" },
      { agent: "Courier" },
      { tool: "ship" },
      { run: ask.runId },
      { cause: "below_tau" },
      { ruleId: "mem_1" },
      { from: "2020-01-01T13:00:01+01:00" },
      { flagged: "true" },
      { flagged: "without_grant" },
      { q: "oslo  SHIP" },
      { q: ask.url },
      { ids: `${ask.id},act_none` },
    ];
    for (const filter of filters) expect(await found({ service, ...filter }), JSON.stringify(filter)).toEqual([ask.id]);
    expect(await found({ service, to: "2020-01-02" })).toEqual([other.id]);
    expect(await found({ service, flagged: "false" })).toEqual([other.id]);
    expect(await found({ service, flagged: "reported_twice" })).toEqual([]);
  });

  test("a search takes wildcards as text, and finds no secret", async () => {
    const service = unique("s");
    const hit = await sayso.agent.submit({ service, ...call("note", { text: "50% a_b c\\d", token: "hunter22" }) });
    await sayso.agent.submit({ service, ...call("note", { text: "500 axb cd" }) });
    for (const q of ["50%", "a_b", "c\\d", "\\"]) expect(await found({ service, q })).toEqual([hit.id]);
    expect(await found({ service, q: "hunter22" })).toEqual([]);
  });

  test("a search finds an old action by a rare piece, and still needs the whole word", async () => {
    const service = unique("s");
    const hit = await sayso.agent.submit({ service, ...call("note", { text: "ticket-44127" }) });
    await sayso.agent.submit({ service, ...call("note", { text: "invoice-44127" }) });
    for (let n = 0; n < 5; n++) await sayso.agent.submit({ service, ...call("note", { text: "ticket-1" }) });
    for (const q of ["ticket-44127", "4412 ticket"]) expect(await found({ q })).toEqual([hit.id]);
    expect(await found({ q: "ticket-44128" })).toEqual([]);
  });

  test("a period pages newest first, through equal times and times out of order", async () => {
    const service = unique("s");
    const ids = [];
    for (const day of [3, 1, 2, 2, 2, 4]) {
      const { id } = await sayso.agent.submit({ service });
      await sayso.db.action.update({ where: { id }, data: { createdAt: new Date(`2021-01-0${day}`) } });
      ids.push(id);
    }
    const seen = [];
    for (let cursor = ""; cursor !== null; ) {
      const { body } = await sayso.manager.get(
        `/action-summaries?service=${service}&to=2021-01-04&limit=2${cursor && `&cursor=${cursor}`}`,
      );
      seen.push(...body.items.map(({ id }) => ids.indexOf(id)));
      cursor = body.next;
    }
    expect(seen).toEqual([0, 4, 3, 2, 1]);
  });

  test("a wrong filter is named", async () => {
    for (const query of ["from=yesterday", "to=0000-01-01", "flagged=maybe", `q=${"x".repeat(201)}`]) {
      const { status, body } = await sayso.manager.get(`/action-summaries?${query}`);
      expect([status, body.error.field]).toEqual([422, query.split("=")[0]]);
    }
  });

  test("a summary is small and holds no secret, whatever the arguments", async () => {
    const args = { command: `deploy --token hunter22 ${"x".repeat(200_000)}` };
    const { id } = await sayso.agent.submit({ task: "[ask]", ...call("shell", args) });
    const { text, body } = await sayso.reviewer.get(`/action-summaries?ids=${id}`);
    expect(body.items[0].headline).toMatch(/^Shell: deploy --token \[secret\] x+…$/);
    expect(text.length).toBeLessThan(1_000);
  });

  test("the inbox lists and counts what waits, oldest first, within a reviewer's scope", async () => {
    const service = unique("s");
    const ask = (fields) => sayso.agent.submit({ service, task: "[ask]", ...fields });
    const [first, second, overdue] = [await ask(), await ask({ persona: "night" }), await ask()];
    const elsewhere = await ask({ service: unique("s") });
    await sayso.agent.submit({ service });
    await sayso.db.action.update({ where: { id: overdue.id }, data: { expiresAt: new Date(0) } });

    const limited = await sayso.withKey("reviewer", { services: [service] });
    expect((await limited.get("/inbox")).body.ids).toEqual([first.id, second.id]);
    expect((await limited.get("/inbox/count")).body.pending).toBe(2);
    expect((await limited.get(`/action-summaries?ids=${elsewhere.id}`)).body.items).toEqual([]);
    expect((await limited.get(`/actions/${elsewhere.id}/detail`)).status).toBe(403);
    const nightly = await sayso.withKey("reviewer", { personas: ["night"] });
    expect(await found({ service }, nightly)).toEqual([second.id]);
    expect(await found({ service, persona: "default" }, nightly)).toEqual([]);
  });

  test("only a reviewer's POST opens an Ask, once, and others hear of it", async () => {
    const { id, service } = await sayso.agent.submit({ task: "[ask]" });
    const openedAt = async () => (await sayso.db.action.findUnique({ where: { id } })).openedAt;
    await sayso.reviewer.get(`/actions/${id}/detail`);
    expect((await sayso.manager.post(`/actions/${id}/presence`)).status).toBe(403);
    expect(await openedAt()).toBeNull();

    const heard = [];
    const stop = sayso.app.bus.subscribe((change) => heard.push(change));
    await sayso.reviewer.ok(`/actions/${id}/presence`);
    const first = await openedAt();
    await sayso.admin.ok(`/actions/${id}/presence`);
    stop();
    expect(first).toBeInstanceOf(Date);
    expect(await openedAt()).toEqual(first);
    expect(heard).toContainEqual({ type: "presence", id, service, viewer: "reviewer" });
  });

  test("the detail has the snapshot, the last approved call and the agent's own arguments", async () => {
    const service = unique("s");
    const ask = (amount) => sayso.agent.submit({ service, task: "[ask]", ...call("refund", { amount }) });
    const earlier = await ask(500);
    await sayso.reviewer.decide(earlier, "approve", { args: { amount: 50 } });
    const later = await ask(70);
    expect((await sayso.manager.get(`/actions/${later.id}/detail`)).body).toMatchObject({
      task: "[ask]",
      lastApproved: { id: earlier.id, args: { amount: 50 }, by: "reviewer" },
    });
    await sayso.reviewer.decide(later, "approve");
    expect((await sayso.manager.get(`/actions/${earlier.id}/detail`)).body).toMatchObject({
      proposed: { args: { amount: 500 } },
      lastApproved: null,
    });
  });

  test("an edit is checked against the schema and priced, and decides nothing", async () => {
    const schema = { type: "object", properties: { amount: { type: "number", maximum: 9000 } } };
    const { id } = await sayso.agent.submit({ task: "[ask]", action: { tool: "refund", args: { amount: 5 }, schema } });
    const check = (amount) => sayso.reviewer.ok(`/actions/${id}/check-edit`, { args: { amount } });
    expect((await check("5")).problems).toEqual(["args.amount: must be number"]);
    expect(await check(8000)).toMatchObject({ problems: [], reversibility: { stake: 8000 } });
    expect((await sayso.reviewer.get(`/actions/${id}`)).body).toMatchObject({ status: "pending", args: { amount: 5 } });
  });

  test("a bulk denial skips what was decided, and says who decided", async () => {
    const [open, decided] = [await sayso.agent.submit({ task: "[ask]" }), await sayso.agent.submit({ task: "[ask]" })];
    await sayso.admin.decide(decided, "approve");
    expect(await sayso.reviewer.ok("/inbox/deny", { ids: [decided.id, open.id, open.id], note: "No" })).toEqual({
      denied: [open.id],
      skipped: [{ id: decided.id, message: "This action was already approved by admin." }],
    });
    expect((await sayso.agent.get(`/actions/${open.id}`)).body.decision).toMatchObject({
      decision: "deny",
      note: "No",
    });
  });
});
