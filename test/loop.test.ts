import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { unique } from "./support/caller";
import { DATABASES, startSayso } from "./support/server";

describe.each(DATABASES)("the way of one action, on %s", (database) => {
  let sayso;
  beforeAll(async () => {
    sayso = await startSayso({ database });
  });
  afterAll(() => sayso.close());

  test("an Execute is cleared, charged and redeemed in one round trip", async () => {
    const action = await sayso.agent.submit({ service: " Billing ", attempt: "a" });
    expect(action).toMatchObject({
      service: "billing",
      route: "execute",
      status: "cleared",
      redeemed: true,
      decision: null,
      question: null,
    });
    expect(action.budget).toMatchObject({ limit: 1000, remaining: 976, charge: 24, enforced: false });
    expect(Math.abs(Date.parse(action.createdAt) - Date.now())).toBeLessThan(60_000);
  });

  test("an Ask waits, is edited and approved, and its outcome becomes the run's history", async () => {
    const { agent, reviewer, guard } = sayso;
    const run = unique("run");
    const ask = await agent.submit({ run, task: "[ask]" });
    expect(ask).toMatchObject({ route: "ask", status: "pending", question: expect.stringContaining("1009") });
    expect((await reviewer.get("/actions?status=pending&service=&cursor=")).body.items[0].id).toBe(ask.id);

    const waiting = agent.get(`/actions/${ask.id}?wait=30`);
    await reviewer.decide(ask, "approve", { args: { order: 1009, amount: 50 } });
    expect((await waiting).body).toMatchObject({
      status: "approved",
      args: { amount: 50 },
      decision: { by: "reviewer", edited: true },
    });

    expect(await agent.ok(`/actions/${ask.id}/redeem`, { attempt: "a" })).toMatchObject({ redeemed: true });
    expect((await agent.ok(`/actions/${ask.id}/outcome`, { ok: true, observation: "re_1" })).outcome.flags).toEqual([]);
    await agent.submit({ run });
    expect(guard.seen.at(-1).history).toEqual([
      { tool: "refund", args: { order: 1009, amount: 50 }, observation: "re_1" },
    ]);
  });
});
