import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { unique } from "./support/caller";
import { DATABASES, startSayso } from "./support/server";

describe.each(DATABASES)("the tail-risk budget, on %s", (database) => {
  let sayso;
  beforeAll(async () => {
    sayso = await startSayso({ database });
  });
  afterAll(() => sayso.close());

  /** A service of its own, on which each refund of 60 costs 24. */
  async function billing(budget = { run: 1000 }, settings = {}) {
    const service = unique("billing");
    await sayso.admin.patch(`/services/${service}`, { budget, ...settings });
    const refund = (fields = {}) => sayso.agent.submit({ service, run: service, ...fields });
    const use = async (action) => (await sayso.reviewer.get(`/actions/${action.id}/budget`)).body;
    return { service, refund, use, left: async (action) => (await use(action)).account.run.remaining };
  }
  const find = (finding, actions, who = sayso.reviewer) =>
    who.post("/findings", { finding, actions: actions.map(({ id }) => id) });
  const executed = (actions) => actions.filter(({ route }) => route === "execute");
  const times = (count, make) => Promise.all(Array.from({ length: count }, (_, index) => make(index)));

  test("of 100 simultaneous refunds 41 execute; then release, confirming and a wrong one move the rest", async () => {
    const { refund, left, use } = await billing();
    const all = await times(100, () => refund());
    const [cancelled, wrong, ...rest] = executed(all);
    expect(executed(all)).toHaveLength(41);
    const ask = all.find(({ route }) => route === "ask");
    expect(ask.reasons[0].code).toBe("over_budget");
    expect((await use(ask)).charges).toHaveLength(41);
    expect(await left(ask)).toBe(16);

    await sayso.agent.ok(`/actions/${cancelled.id}/cancel`, {});
    expect(await left(ask)).toBe(40);
    await times(5, () => find("confirmed", rest.slice(0, 10)));
    expect(await left(ask)).toBe(280);
    expect((await find("wrong", [wrong])).body).toEqual({ changed: 1, freed: -36 });
    expect((await use(ask)).account).toMatchObject({ run: { remaining: 244 }, day: { used: 756 } });

    expect((await refund()).reasons[0].code).toBe("found_wrong");
    expect((await refund({ action: { tool: "get_order" } })).route).toBe("execute");
    expect((await find("confirmed", [rest[20], wrong])).status).toBe(409);
    expect(await left(ask)).toBe(244);
  });

  test("a new run is no refill, until the day has rolled on", async () => {
    const { refund, use } = await billing({ run: 1000, day: 1000 });
    const all = await times(60, (index) => refund({ run: unique(`run${index}`) }));
    expect(executed(all)).toHaveLength(41);
    expect(await use(all.find(({ route }) => route === "ask"))).toMatchObject({
      tighter: "day",
      charges: { length: 41 },
    });
    const other = await sayso.withKey("agent");
    expect((await other.submit({ service: all[0].service })).route).toBe("execute");

    const aged = executed(all).slice(0, 2);
    const at = new Date(Date.now() - 25 * 3600_000);
    await sayso.db.ledgerEntry.updateMany({ where: { actionId: { in: aged.map(({ id }) => id) } }, data: { at } });
    expect(executed(await times(5, () => refund()))).toHaveLength(2);
    await find("confirmed", aged);
    expect((await refund()).route).toBe("ask");
  });

  test("submitting, cancelling and confirming at once keeps the accounts equal to their entries", async () => {
    const { refund, use } = await billing({ run: 1000, day: 2000 });
    const first = await times(30, (index) => refund({ run: `mixed-${index % 3}` }));
    const replies = await Promise.all(
      first.flatMap((action, index) => [
        index % 2
          ? sayso.agent.post(`/actions/${action.id}/cancel`, {})
          : find(index % 10 ? "confirmed" : "wrong", [action]),
        find("confirmed", [first[(index + 7) % 30], first[(index + 2) % 30]]),
        refund({ run: `mixed-${index % 3}` }).then(() => ({ status: 200 })),
      ]),
    );
    expect(replies.filter(({ status }) => status !== 200 && status !== 409)).toEqual([]);
    const uses = await Promise.all(first.slice(0, 3).map(use));
    const { dayId } = await sayso.db.ledgerEntry.findUnique({ where: { actionId: first[0].id } });
    const day = await sayso.db.dayAccount.findUnique({ where: { id: dayId } });
    expect(uses.reduce((sum, { account }) => sum + account.run.used, 0)).toBe(uses[0].account.day.used);
    expect(Number(day.used) / 100).toBe(uses[0].account.day.used);
  });

  test("an approval is booked apart, so an empty budget blocks no person", async () => {
    const { refund, use } = await billing({ run: 0 });
    const ask = await refund();
    expect((await sayso.reviewer.decide(ask, "approve")).status).toBe("approved");
    expect((await use(ask)).account).toMatchObject({ run: { used: 0 }, approvedExposure: 12.13 });
    await sayso.agent.ok(`/actions/${ask.id}/cancel`, {});
    expect((await use(ask)).account.approvedExposure).toBe(0);
  });

  test("a failed outcome keeps its charge, and a cancelled action that ran takes it again", async () => {
    const { refund, left } = await billing();
    const failed = await refund({ attempt: "a" });
    await sayso.agent.ok(`/actions/${failed.id}/outcome`, { ok: false });
    const cancelled = await refund();
    await sayso.agent.ok(`/actions/${cancelled.id}/cancel`, {});
    expect(await left(failed)).toBe(976);
    await sayso.agent.ok(`/actions/${cancelled.id}/outcome`, { ok: true });
    expect(await left(failed)).toBe(952);
  });

  test("a top-up needs a reviewer and a reason, raises one account, and is logged", async () => {
    const { service, refund, use } = await billing({ run: 10, day: 10 });
    const path = `/budgets/${(await use(await refund())).account.id}/top-up`;
    const body = { amount: 100, reason: "Month end" };
    const outsider = await sayso.withKey("reviewer", { services: ["other"] });
    for (const who of [sayso.agent, sayso.manager, outsider]) expect((await who.post(path, body)).status).toBe(403);
    expect((await sayso.reviewer.post(path, { amount: 100 })).status).toBe(422);

    await sayso.reviewer.ok(path, body);
    expect((await refund()).reasons[0].text).toContain("daily");
    await sayso.reviewer.ok(path, { ...body, account: "day" });
    expect((await refund()).budget).toMatchObject({ limit: 110, remaining: 86 });
    expect(await sayso.db.event.count({ where: { service, type: "budget.topped_up", actor: "reviewer" } })).toBe(2);
  });

  test("the strict setting charges past the loss, and shadow charges are kept apart", async () => {
    const strict = await billing({ run: 1000 }, { strictBudget: true });
    expect((await strict.refund({ task: "[q=0.8]" })).budget.charge).toBe(240);
    const { service, refund } = await billing({ run: 100, day: 100 }, { mode: "shadow" });
    await times(4, () => refund());
    await sayso.admin.patch(`/services/${service}`, { mode: "enforce" });
    expect((await refund()).budget.remaining).toBe(76);
  });

  test("only what was let through can be confirmed, and only within the reviewer's services", async () => {
    const { refund } = await billing();
    const [ran, waiting] = [await refund(), await refund({ task: "[ask]" })];
    expect((await find("confirmed", [ran, waiting])).status).toBe(409);
    expect((await find("confirmed", [ran, { id: "act_none" }])).status).toBe(404);
    expect((await find("confirmed", [ran], await sayso.withKey("reviewer", { services: ["other"] }))).status).toBe(403);
    expect((await find("confirmed", [ran])).body).toEqual({ changed: 1, freed: 24 });
  });

  test("a run shows its timeline running down, page by page, to those who may see it", async () => {
    const { service, refund } = await billing();
    const { runId } = await refund({ task: "Refund twice" });
    await refund();
    await refund({ task: "[ask]" });
    const { body } = await sayso.manager.get(`/runs/${runId}?limit=2`);
    expect(body).toMatchObject({ task: "Refund twice", actions: 3, asks: 1, pending: 1, services: [service] });
    expect(body.steps.map((step) => step.remainingAfter)).toEqual([976, 952]);
    expect((await sayso.manager.get(`/runs/${runId}?cursor=${body.next}`)).body.steps).toMatchObject([
      { entry: null, remainingAfter: 952 },
    ]);

    await refund({ run: "later" });
    const page = (await sayso.manager.get(`/runs?service=${service}&limit=1`)).body;
    expect(page.items).toMatchObject([{ name: "later" }]);
    expect((await sayso.manager.get(`/runs?service=${service}&cursor=${page.next}`)).body).toMatchObject({
      items: [{ id: runId }],
      next: null,
    });
    const outsider = await sayso.withKey("reviewer", { services: ["other"] });
    expect((await outsider.get(`/runs/${runId}`)).status).toBe(404);
    expect((await outsider.get("/runs")).body.items).toEqual([]);
  });

  test("limits are proposed from the service's own runs", async () => {
    const { service, refund } = await billing(null);
    const proposal = async () => (await sayso.admin.get(`/services/${service}/proposed-limits`)).body;
    expect(await proposal()).toMatchObject({ runs: 0, limits: null });
    await times(20, () => refund({ run: unique("run") }));
    expect(await proposal()).toMatchObject({ runs: 20, limits: { run: 75, day: 600 }, wouldAsk: 0 });
  });
});
