import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { unique } from "./support/caller";
import { startSayso } from "./support/server";

let sayso;
beforeAll(async () => {
  sayso = await startSayso();
});
afterAll(() => sayso.close());

async function serviceWith(pack, settings = {}) {
  const service = unique(pack);
  expect((await sayso.admin.put(`/services/${service}/pack`, { pack })).status).toBe(200);
  await sayso.admin.patch(`/services/${service}`, settings);
  return {
    service,
    submit: (tool, args = {}, fields = {}) =>
      sayso.agent.submit({ service, run: service, action: { tool, args }, ...fields }),
  };
}

test.each([
  ["veto", "refuse"],
  ["escalate", "ask"],
  ["advisory", "execute"],
])("under %s what cannot be undone is routed to %s", async (policy, route) => {
  const { submit } = await serviceWith("mail", { policy });
  expect(await submit("send_email")).toMatchObject({
    route,
    reversibility: { tier: "T5", bottleneck: "external_side_effect" },
  });
  for (const tool of ["archive_message", "list_messages", "unheard_of"])
    expect((await submit(tool)).route).toBe("execute");
});

test("a bad save names line and column, and leaves the old version in force", async () => {
  const { service, submit } = await serviceWith("mail");
  const path = `/services/${service}/ontology`;
  const before = (await sayso.admin.get(path)).body;
  const bad = await sayso.admin.put(path, { source: "read_only(send_email)\nstake(a, b)" });
  expect([bad.status, bad.body.error]).toMatchObject([422, { line: 2, column: 10 }]);
  expect((await sayso.admin.put(path, { source: "", version: before.version - 1 })).status).toBe(409);
  expect((await sayso.reviewer.put(path, { source: "" })).status).toBe(403);
  expect((await sayso.admin.get(path)).body).toEqual(before);
  expect((await submit("send_email")).route).toBe("ask");
  await sayso.admin.put(path, { source: "", version: before.version });
  expect((await submit("send_email")).route).toBe("execute");
});

test("a batch is planned without being submitted", async () => {
  const { service } = await serviceWith("tau2-airline");
  const actions = [
    { tool: "update_reservation_flights", args: { reservation_id: "A", flights: [1] } },
    { tool: "cancel_reservation", args: { reservation_id: "B" } },
  ];
  const plan = await sayso.agent.ok(`/services/${service}/undo-plan`, { actions });
  expect(plan).toMatchObject({ phi: 0.81, loss: 0.02625, undo: [{ tool: "book_reservation" }, { index: 0 }] });
  expect((await sayso.agent.ok("/services/nowhere/undo-plan", { actions })).tier).toBe("provisional");
  expect(await sayso.db.action.count({ where: { service } })).toBe(0);
  expect((await sayso.admin.get("/services/nowhere/ontology")).status).toBe(404);
});

test("a bound reads the run's outcomes, and an invalid stake asks", async () => {
  const { submit } = await serviceWith("tau2-retail", { policy: "escalate" });
  const read = await submit("get_order_details", { order_id: "#1" }, { attempt: "a" });
  await sayso.agent.ok(`/actions/${read.id}/outcome`, {
    ok: true,
    observation: { status: "pending", address: { zip: "1" } },
  });
  const change = (order_id) => submit("modify_pending_order_address", { order_id, zip: "2" });
  expect(await change("#1")).toMatchObject({
    route: "execute",
    reversibility: { phi: 0.99, undo: [{ args: { zip: "1" } }] },
  });
  expect((await change("#2")).reversibility.bottleneck).toBe("no_candidate");
  expect((await submit("return_delivered_order_items")).reasons[0].code).toBe("invalid_stake");
});

test("the tools seen come with drafts, and so do those of a file", async () => {
  const { service, submit } = await serviceWith("mail");
  await submit("pay_bill", { amount: 5, password: "hunter22" });
  const { body, text } = await sayso.admin.get(`/services/${service}/tools`);
  expect(body.items).toMatchObject([{ tool: "pay_bill", calls: 1 }]);
  expect(body.items[0].draft.statements).toContain("stake(pay_bill, args.amount)");
  expect(text).not.toContain("hunter22");
  const drafted = await sayso.admin.ok("/ontology-drafts", { document: "tools:\n  - name: list_pets" });
  expect(drafted.items[0].statements).toEqual(["read_only(list_pets)"]);
  expect((await sayso.admin.post("/ontology-drafts", { document: "{" })).status).toBe(422);
});

describe("consent", () => {
  const reply = (action, words, who = sayso.agent) => who.post(`/actions/${action.id}/consent`, { reply: words });

  test("is off unless the service opts in", async () => {
    const { submit } = await serviceWith("mail");
    expect((await reply(await submit("send_email"), "yes")).status).toBe(403);
  });

  test("a yes approves one action, is charged, and teaches nothing", async () => {
    const { service, submit } = await serviceWith("mail", { consent: true });
    const [first, second] = [await submit("send_email"), await submit("send_email")];
    expect((await reply(first, "yes", await sayso.withKey("agent"))).status).toBe(404);
    expect((await reply(first, "please check my order")).body).toMatchObject({ consent: "unclear", status: "pending" });
    expect((await reply(first, "네, 진행해 주세요")).body).toMatchObject({
      status: "approved",
      decision: { by: "the end user" },
      budget: { remaining: 460 },
    });
    expect((await reply(second, "ok, but don't send")).body).toMatchObject({ consent: "no", status: "cancelled" });
    expect((await reply(second, "yes")).status).toBe(409);
    expect(await sayso.db.memoryItem.count({ where: { service } })).toBe(0);
  });

  test("lifts neither the guard's doubt nor the budget", async () => {
    const { submit } = await serviceWith("mail", { consent: true, budget: { run: 100 } });
    expect((await reply(await submit("send_email", {}, { task: "[ask]" }), "yes")).status).toBe(409);
    const asks = await Promise.all([1, 2, 3].map(() => submit("send_email")));
    const replies = await Promise.all(asks.map((ask) => reply(ask, "yes")));
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 200, 409]);
  });
});
