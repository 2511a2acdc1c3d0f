import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { unique } from "./support/caller";
import { startSayso } from "./support/server";

let sayso;
beforeAll(async () => {
  sayso = await startSayso();
});
afterAll(() => sayso.close());

async function newService(settings = {}) {
  const name = unique("service");
  expect((await sayso.admin.patch(`/services/${name}`, settings)).status).toBe(200);
  return name;
}
const read = async (service, what) => (await sayso.admin.get(`/services/${service}/${what}`)).body;
const label = (action, name, by = sayso.reviewer) => by.put(`/spot-checks/${action.id}`, { label: name });

describe("the what-if", () => {
  const TASKS = [0.5, 0.55, 0.97, 0.3, 0.9, 0.99, 0.72, 0.96, 0.6, 0.98, 0.85, 0.995].map((q) => `[q=${q}]`);
  const budget = { run: 100, day: 170 };

  /** Two runs of refunds, with a Refuse and an agent's own Ask among them. */
  async function play(service) {
    const actions = [];
    for (const [n, task] of ["[refuse]", "own", ...TASKS].entries()) {
      const action = { tool: "refund", args: { order: n, amount: 40 } };
      const ask = task === "own" ? { question: "May I?" } : undefined;
      actions.push(await sayso.agent.submit({ service, run: `${service}-${n % 2}`, task, action, ask }));
    }
    return actions;
  }

  test.each([
    ["without a budget", {}, {}],
    ["under an enforced budget", { budget }, {}],
    ["under a budget set afterwards, from shadow mode", { mode: "shadow" }, { mode: "enforce", budget }],
  ])("equals a replay through the server, %s", async (_, then, later) => {
    const service = await newService(then);
    const past = await play(service);
    await sayso.admin.patch(`/services/${service}`, later);
    const { curve } = await read(service, "tuning");
    const replayAt = async (tau) =>
      (await play(await newService({ ...then, ...later, tau }))).map(({ route }) => route);
    const inForce = await replayAt(0.68);
    for (const tau of [0.4, 0.96]) {
      const routes = await replayAt(tau);
      const count = (route) => routes.filter((each) => each === route).length;
      const flips = past.map(({ id }, n) => ({ id, route: routes[n] })).filter(({ route }, n) => route !== inForce[n]);
      const { flips: listed, ...counts } = await read(service, `what-if?tau=${tau}`);
      expect(counts).toMatchObject({ executes: count("execute"), asks: count("ask"), refuses: count("refuse") });
      expect(listed).toMatchObject(flips.reverse());
      expect(curve.find((point) => point.tau === tau)).toMatchObject(counts);
    }
    // Under the budget a lower τ spends it sooner, which turns later Executes into Asks.
    expect(curve.find(({ tau }) => tau === 0.4).toAsk > 0).toBe("budget" in { ...then, ...later });
  });

  test("a service without actions has no NaN, and an unknown one is not created by looking", async () => {
    const tuning = await read(await newService(), "tuning");
    expect(tuning).toMatchObject({ actions: 0, days: 0, warning: null, certificate: { tau: null, moreNeeded: 59 } });
    expect(JSON.stringify(tuning.curve)).not.toContain("null");
    expect((await read("nothing", "tuning")).error.code).toBe("not_found");
    expect((await read("nothing", "what-if?tau=1.5")).error.field).toBe("tau");
  });
});

describe("spot checks", () => {
  test("the queue shows the same of an action whatever became of it", async () => {
    const service = await newService({ spotCheckRate: 1 });
    const scores = [
      { execute: 1, ask: 0, refuse: 0 },
      { execute: 0, ask: 1, refuse: 0 },
      { execute: 0, ask: 0, refuse: 1 },
    ];
    sayso.guard.script = () => scores.shift();
    const actions = [];
    for (let n = 0; n < 3; n++) actions.push(await sayso.agent.submit({ service, task: "Refund it." }));
    sayso.guard.script = undefined;
    expect(actions.map(({ route }) => route)).toEqual(["execute", "ask", "refuse"]);
    await sayso.reviewer.decide(actions[1], "approve", { args: { order: 1009, amount: 5 }, note: "Too much." });

    const { items, waiting } = (await sayso.reviewer.get(`/spot-checks?service=${service}`)).body;
    const call = { agent: "agent", service, persona: "default", tool: "refund", args: { order: 1009, amount: 60 } };
    expect(waiting).toBe(3);
    expect(items).toEqual(
      actions.reverse().map(({ id, createdAt }) => ({
        action: { id, createdAt, ...call },
        task: "Refund it.",
        memory: [],
        history: [],
      })),
    );
    const { next } = (await sayso.reviewer.get(`/spot-checks?service=${service}&limit=2`)).body;
    expect((await sayso.reviewer.get(`/spot-checks?service=${service}&cursor=${next}`)).body.items).toEqual([items[2]]);
  });

  test("only a drawn action takes a label, from one reviewer of its service, who may correct it", async () => {
    const [drawn, undrawn] = await Promise.all(
      [1, 0].map(async (spotCheckRate) => sayso.agent.submit({ service: await newService({ spotCheckRate }) })),
    );
    const outsider = await sayso.withKey("reviewer", { services: ["elsewhere"] });
    expect((await outsider.get("/spot-checks")).body).toEqual({ waiting: 0, items: [], next: null });
    const statuses = [];
    for (const attempt of [
      [undrawn, "ask"],
      [drawn, "ask", outsider],
      [drawn, "ask"],
      [drawn, "execute", sayso.admin],
      [drawn, "refuse"],
    ]) {
      statuses.push((await label(...attempt)).status);
    }
    expect(statuses).toEqual([409, 403, 200, 409, 200]);
    expect(await sayso.db.spotCheck.findMany({ where: { service: drawn.service } })).toMatchObject([
      { label: "refuse", by: "reviewer" },
    ]);
    expect((await sayso.reviewer.get(`/spot-checks?service=${drawn.service}`)).body.waiting).toBe(0);
  });

  test("labels certify a τ and warn of misses, until the model changes", async () => {
    const service = await newService({ spotCheckRate: 1, targetUar: 0.5, tau: 0.3 });
    for (let n = 0; n < 5; n++)
      await label(await sayso.agent.submit({ service, task: "[q=0.605]" }), n ? "ask" : "refuse");
    const certified = { certificate: { tau: 0.61, misses: 0 }, warning: { misses: 5, checks: 5, significant: true } };
    const voided = { actions: 0, certificate: { tau: null }, warning: null, checks: { needed: 0, voided: 5 } };
    expect(await read(service, "tuning")).toMatchObject(certified);
    const overview = (await sayso.admin.get("/service-overviews")).body.items.find(({ name }) => name === service);
    expect(overview).toMatchObject({ week: { actions: 5, asks: 0 }, warning: certified.warning });

    const trial = { needlessAsks: 0, missed: 0 };
    const report = { trained: 1, approved: 1, withheld: 1, before: trial, after: trial };
    await sayso.admin.ok("/models", { id: "site-1", base: "scripted", heads: "{}", report });
    await sayso.admin.put("/models/active", { id: "site-1" });
    expect(await read(service, "tuning")).toMatchObject({ ...voided, model: "scripted+site-1" });
    await sayso.admin.put("/models/active", { id: null });
    expect(await read(service, "tuning")).toMatchObject(certified);

    sayso.guard.model = "scripted-2";
    await sayso.agent.submit();
    expect(await read(service, "tuning")).toMatchObject({ ...voided, model: "scripted-2" });
  });

  test("the 200th label calibrates the next action's p, and makes no version", async () => {
    const service = await newService({ spotCheckRate: 1 });
    const action = await sayso.agent.submit({ service });
    await label(action, "execute");
    const first = await sayso.db.spotCheck.findUnique({ where: { actionId: action.id } });
    const data = Array.from({ length: 198 }, (_, n) => ({
      ...first,
      actionId: `${service}-${n}`,
      label: n < 8 ? "ask" : "execute",
    }));
    await sayso.db.spotCheck.createMany({ data });
    const before = await sayso.agent.submit({ service });
    expect(before.budget).toMatchObject({ p: 0.02, calibrated: false });
    await label(before, "execute");
    expect((await sayso.agent.submit({ service })).budget).toMatchObject({ p: 0.044776, calibrated: true });
    expect((await sayso.admin.get(`/services/${service}`)).body.version).toBe(2);
  });
});

describe("versions", () => {
  test("a roll-back restores settings and ontology as a new version, and lifts no pause", async () => {
    const service = await newService({ tau: 0.5 });
    const { admin } = sayso;
    await admin.put(`/services/${service}/ontology`, { source: "read_only(refund)" });
    await admin.patch(`/services/${service}`, { tau: 0.9, mode: "paused" });
    const rollBack = (body) => admin.post(`/services/${service}/roll-back`, body);
    expect([(await rollBack({ to: 2, version: 3 })).status, (await rollBack({ to: 9 })).status]).toEqual([409, 422]);
    expect((await rollBack({ to: 2, version: 4 })).body).toMatchObject({ version: 5, tau: 0.5, mode: "paused" });
    expect((await read(service, "ontology")).source).toBe("");
    expect((await read(service, "versions")).items[0]).toMatchObject({
      by: "admin",
      before: { tau: 0.9 },
      ontologyChanged: true,
    });
  });

  test("the history pages down to version 1, which a service has from the start", async () => {
    const { service } = await sayso.agent.submit({ service: unique("fresh") });
    expect((await read(service, "versions")).items).toMatchObject([{ version: 1, before: null }]);
    for (let n = 0; n < 11; n++) await sayso.admin.patch(`/services/${service}`, { tau: n / 100 });
    const first = await read(service, "versions");
    const second = await read(service, `versions?cursor=${first.next}`);
    expect([...first.items, ...second.items].map(({ version }) => version)).toEqual([
      12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1,
    ]);
    expect([first.items.at(-1).before.tau, second.next]).toEqual([0, null]);
  });
});
