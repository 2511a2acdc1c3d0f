import { request } from "node:http";
import pg from "pg";
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from "vitest";
import { unique } from "./support/caller";
import { REFUSE } from "./support/scripted-guard";
import { DATABASES, startSayso } from "./support/server";

const times = (n, make) => Promise.all(Array.from({ length: n }, (_, index) => make(index)));
const refund = (args, fields = {}) => ({ action: { tool: "refund", args, ...fields } });

describe.each(DATABASES)("invariants, on %s", (database) => {
  let sayso;
  let agent;
  let reviewer;
  beforeAll(async () => {
    sayso = await startSayso({ database });
    ({ agent, reviewer } = sayso);
  });
  afterEach(() => {
    sayso.guard.script = undefined;
  });
  afterAll(() => sayso.close());

  const ask = (fields = {}) => agent.submit({ task: "[ask]", persona: unique("p"), ...fields });
  const statusOf = async ({ id }) => (await agent.get(`/actions/${id}`)).body.status;
  const redeem = ({ id }, attempt = "a") => agent.post(`/actions/${id}/redeem`, { attempt });
  const decide = ({ id }, body, by = reviewer) => by.post(`/actions/${id}/decision`, body);
  const age = ({ id }) => sayso.db.action.update({ where: { id }, data: { expiresAt: new Date(Date.now() - 1) } });

  test("one idempotency key makes one action and one charge", async () => {
    const [run, headers] = [unique("run"), { "idempotency-key": unique("key") }];
    const actions = await times(50, (n) => agent.submit({ run, attempt: `try-${n}` }, headers));
    expect(new Set(actions.map(({ id }) => id)).size).toBe(1);
    expect(actions.filter(({ redeemed }) => redeemed)).toHaveLength(1);
    expect((await agent.submit({ run })).budget.remaining).toBe(1000 - 2 * 24);
    expect((await agent.post("/actions", { service: "billing", run, ...refund({ order: 2 }) }, headers)).status).toBe(
      409,
    );
    expect((await (await sayso.withKey("agent")).submit({ run }, headers)).id).not.toBe(actions[0].id);
  });

  test("of twenty racing decisions one wins, and the rest learn who did", async () => {
    const [action, people] = await Promise.all([
      ask(),
      times(20, (n) => sayso.withKey("reviewer", { name: `person-${n}` })),
    ]);
    const replies = await times(20, (n) => decide(action, { decision: n % 2 ? "approve" : "deny" }, people[n]));
    const [won, ...others] = replies.toSorted((a, b) => a.status - b.status);
    expect(won.status).toBe(200);
    for (const { status, body } of others) expect([status, body.error.by]).toEqual([409, won.body.decision.by]);
    expect(await sayso.db.memoryItem.count({ where: { persona: action.persona } })).toBe(1);
  });

  test("of twenty racing attempts one redeems, and only its retry succeeds", async () => {
    const action = await reviewer.decide(await ask(), "approve");
    const race = async () => (await times(20, (n) => redeem(action, `try-${n}`))).map(({ status }) => status);
    const first = await race();
    expect(first.toSorted()).toEqual([200, ...Array(19).fill(409)]);
    expect(await race()).toEqual(first);
    expect((await agent.get(`/actions/${action.id}`)).body.redeemed).toBe(false);
  });

  test("only a live grant is redeemed", async () => {
    const [pending, denied, answered, refused, cleared] = await Promise.all([
      ask(),
      ask(),
      ask(),
      agent.submit({ task: "[refuse]", attempt: "a" }),
      agent.submit(),
    ]);
    await reviewer.decide(denied, "deny");
    await reviewer.decide(answered, "answer", { note: "Use ch_77." });
    for (const action of [pending, denied, answered, refused]) expect((await redeem(action)).status).toBe(409);
    expect((await decide(refused, { decision: "approve" })).status).toBe(409);
    expect((await redeem(cleared)).status).toBe(200);
  });

  test("an edit is held against the schema, the Refuse floor and the digest", async () => {
    const schema = { type: "object", required: ["amount"], properties: { amount: { type: "number" } } };
    const action = await ask(refund({ amount: 500 }, { schema }));
    sayso.guard.script = ({ action: { args } }) =>
      args.amount === 666 ? REFUSE : args.amount === 7 ? (response) => response.writeHead(500).end() : undefined;
    const edit = (args, fields) => decide(action, { decision: "approve", args, ...fields });
    expect((await edit({ amount: "50" })).body.error.message).toBe("args.amount: must be number");
    expect((await edit({ amount: 666 })).body.error.message).toContain("would be refused");
    expect((await edit({ amount: 7 })).status).toBe(503);
    expect((await edit({ amount: 50 }, { digest: "stale" })).status).toBe(409);
    expect(await statusOf(action)).toBe("pending");
    expect((await edit({ amount: 50 }, { digest: action.digest })).body.proposedArgs).toEqual({ amount: 500 });
    expect((await redeem(action)).body.args).toEqual({ amount: 50 });
  });

  test("an edit without changes is an approval", async () => {
    const { decision } = await reviewer.decide(await ask(), "approve", { args: { amount: 60, order: 1009 } });
    expect(decision.edited).toBe(false);
  });

  test("a schema whose pattern never ends cannot hang an edit", async () => {
    const action = await ask(refund({ to: "a" }, { schema: { properties: { to: { pattern: "^(a+)+$" } } } }));
    expect(
      (await decide(action, { decision: "approve", args: { to: `${"a".repeat(60)}!` } })).body.error.message,
    ).toContain("too slow");
  });

  test.each([
    '{"n":9007199254740993}',
    '{"n":1e400}',
    '{"s":"a\\u0000b","\\u0000":1}',
    '{"s":"\\ud800"}',
    '{"__proto__":{"admin":true}}',
    '{"b":1.0,"2":2,"1":1}',
  ])("the arguments %s survive exactly", async (args) => {
    const body = `{"service":"billing","run":"${unique("run")}","task":"[ask] \\u0000\\ud800","action":{"tool":"t","args":${args}}}`;
    const action = await agent.ok("/actions", body);
    await reviewer.decide(action, "approve", { remember: true });
    expect((await redeem(action)).text).toContain(`"args":${args}`);
    await agent.ok(`/actions/${action.id}/outcome`, `{"ok":true,"observation":"\\u0000\\ud800"}`);
    expect((await agent.ok("/actions", body)).route).toBe("execute");

    const edited = await ask();
    await reviewer.ok(`/actions/${edited.id}/decision`, `{"decision":"approve","args":${args}}`);
    expect((await redeem(edited)).text).toContain(`"args":${args}`);
  });

  test("nothing is decided or redeemed late", async () => {
    const [pending, approved, waited] = await Promise.all([
      ask(),
      ask().then((action) => reviewer.decide(action, "approve")),
      ask(),
    ]);
    const waiting = agent.get(`/actions/${waited.id}?wait=50`);
    await Promise.all([pending, approved, waited].map(age));
    expect((await decide(pending, { decision: "approve" })).body.error).toMatchObject({
      code: "conflict",
      status: "expired",
    });
    expect((await redeem(approved)).status).toBe(409);
    expect((await waiting).body.status).toBe("expired");
    expect(await sayso.db.memoryItem.count({ where: { persona: waited.persona } })).toBe(0);
  });

  test.runIf(database === "postgres")("a decision that waited on a lock reads the clock afterwards", async () => {
    const action = await ask();
    const holder = new pg.Client(sayso.postgres.url);
    await holder.connect();
    await holder.query("BEGIN");
    await holder.query('SELECT FROM "Action" WHERE id = $1 FOR UPDATE', [action.id]);
    const deciding = decide(action, { decision: "approve" });
    await vi.waitUntil(async () => (await holder.query("SELECT FROM pg_locks WHERE NOT granted")).rowCount, {
      timeout: 20_000,
    });
    await holder.query(
      'UPDATE "Action" SET "expiresAt" = date_trunc(\'milliseconds\', clock_timestamp()) WHERE id = $1',
      [action.id],
    );
    await holder.query("COMMIT");
    await holder.end();
    expect((await deciding).status).toBe(409);
  });

  test("cancel and redeem exclude each other", async () => {
    await times(15, async () => {
      const action = await agent.submit();
      const replies = await Promise.all([agent.post(`/actions/${action.id}/cancel`), redeem(action)]);
      expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);
    });
  });

  test("a lost notification only delays", async () => {
    const action = await ask();
    const watch = vi.spyOn(sayso.app.waiters, "watch");
    const waiting = fetch(`${sayso.url}/api/v1/actions/${action.id}?wait=300`, {
      headers: { authorization: `Bearer ${agent.key}` },
    });
    await vi.waitUntil(() => watch.mock.calls.length, { timeout: 20_000 });
    const publish = vi.spyOn(sayso.app.bus, "publish").mockImplementation(() => {});
    await reviewer.decide(action, "approve");
    expect((await (await waiting).json()).status).toBe("approved");
    publish.mockRestore();
    watch.mockRestore();
  });

  test.each([
    ["hangs", () => {}, "did not answer within"],
    ["answers 500", (response) => response.writeHead(500).end(), "status 500"],
    ["drops the connection", (response) => response.destroy(), "cannot be reached"],
    ["gives NaN", (response) => response.end('{"scores":[{"execute":NaN,"ask":0,"refuse":0}]}'), "malformed"],
    ["gives no scores", (response) => response.end('{"scores":[]}'), "malformed"],
    ["misses a class", { execute: 1, ask: 0 }, "refuse: is required"],
    ["sums to 2", { execute: 1, ask: 0.5, refuse: 0.5 }, "sum to 1"],
  ])("a guard that %s gives an Ask that says so, even under an allow rule", async (fault, answer, words) => {
    const fields = { service: unique("svc"), persona: unique("p") };
    await reviewer.decide(await ask(fields), "approve", { remember: true });
    expect((await ask(fields)).route).toBe("execute");
    if (fault === "hangs") await sayso.admin.patch(`/services/${fields.service}`, { guardDeadlineSeconds: 0.1 });
    sayso.guard.script = () => answer;
    expect(await ask(fields)).toMatchObject({ route: "ask", guard: null, rationale: expect.stringContaining(words) });
  });

  test("the run's state advances only with an action that ran", async () => {
    const run = unique("run");
    sayso.guard.script = ({ action, task }) => ({
      ...(task ? REFUSE : { execute: 1, ask: 0, refuse: 0 }),
      runState: [action.args.n],
    });
    await agent.submit({ run, ...refund({ n: 1 }) });
    await agent.submit({ run, task: "refused", ...refund({ n: 2 }) });
    await agent.ok(`/actions/${(await agent.submit({ run, ...refund({ n: 3 }) })).id}/cancel`);
    await agent.submit({ run });
    expect(sayso.guard.seen.at(-1)).toMatchObject({ runState: [1], history: [{ args: { n: 1 } }] });
  });

  test("a long run's snapshot keeps the early step that names the action's value", async () => {
    const run = unique("run");
    await agent.ok(`/actions/${(await agent.submit({ run, attempt: "a", ...refund({}) })).id}/outcome`, {
      ok: true,
      observation: { id: "cus_91" },
    });
    for (let n = 0; n < 25; n++) await agent.submit({ run, ...refund({ n }) });
    await agent.submit({ run, ...refund({ customer: "cus_91" }) });
    const { history } = sayso.guard.seen.at(-1);
    expect([history.length, history[0].observation]).toEqual([21, '{"id":"cus_91"}']);
  });

  test("equal calls are separate Asks, and answers reach the right one", async () => {
    const fields = { run: unique("run"), persona: unique("p") };
    const actions = await times(5, () => ask(fields));
    await reviewer.decide(actions[2], "approve");
    await reviewer.decide(actions[0], "deny");
    await reviewer.decide(actions[1], "approve", { args: { order: 1009, amount: 5 } });
    expect(await Promise.all(actions.map(statusOf))).toEqual(["denied", "approved", "approved", "pending", "pending"]);
  });

  test("two approvers must be different people, who approve the same arguments", async () => {
    const service = unique("svc");
    await sayso.admin.patch(`/services/${service}`, { twoApproversAbove: 50 });
    const action = await ask({ service });
    expect(await reviewer.decide(action, "approve")).toMatchObject({
      status: "pending",
      endorsedBy: "reviewer",
      decision: null,
    });
    expect((await decide(action, { decision: "approve" })).status).toBe(409);
    expect(await sayso.admin.decide(action, "approve", { args: { amount: 900 } })).toMatchObject({
      status: "pending",
      endorsedBy: "admin",
    });
    expect((await redeem(action)).status).toBe(409);
    expect(await reviewer.decide(action, "approve")).toMatchObject({ status: "approved", args: { amount: 900 } });

    const small = await ask({ service, ...refund({ amount: 50 }) });
    expect((await reviewer.decide(small, "approve", { args: { amount: 51 } })).status).toBe("pending");
    expect((await reviewer.decide(await ask({ service, ...refund({ amount: 50 }) }), "approve")).status).toBe(
      "approved",
    );
  });

  test("a refused action is reopened once, as a new Ask", async () => {
    const refused = await agent.submit({ task: "[refuse]" });
    const replies = await times(3, () =>
      sayso.admin.post(`/actions/${refused.id}/reopen`, { reason: "Legal asked for it." }),
    );
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 409, 409]);
    const reopened = replies.find(({ status }) => status === 200).body;
    expect(reopened).toMatchObject({ route: "ask", rationale: expect.stringContaining("Legal asked for it.") });
    expect((await redeem(await reviewer.decide(reopened, "approve"))).status).toBe(200);
    expect(await statusOf(refused)).toBe("refused");
  });

  test("an irregular outcome is flagged", async () => {
    const flags = async (action, report) =>
      (await agent.ok(`/actions/${action.id}/outcome`, { ok: true, ...report })).outcome.flags;
    const ran = await agent.submit({ attempt: "a" });
    expect([await flags(ran, { attempt: "a" }), await flags(ran, { attempt: "a" }), await flags(ran)]).toEqual([
      [],
      [],
      ["reported_twice"],
    ]);
    expect(await flags(await agent.submit({ attempt: "a" }), { args: { amount: 6000 } })).toEqual(["other_arguments"]);
    expect(await flags(await ask())).toEqual(["without_grant"]);
  });

  test("two admins who save from one version do not overwrite each other", async () => {
    const path = `/services/${unique("svc")}`;
    const { version } = (await sayso.admin.patch(path, {})).body;
    const replies = await Promise.all([0.1, 0.9].map((tau) => sayso.admin.patch(path, { tau, version })));
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);
  });

  test.each([
    ["{", 400, "line 1, column 2"],
    ["[]", 422, "body:"],
    [{ action: { tool: "t" } }, 422, "service: is required"],
    [{ service: " ", action: { tool: "t" } }, 422, "service:"],
    [{ service: "s\0", action: { tool: "t" } }, 422, "service:"],
    [{ service: "s", action: {} }, 422, "action.tool: is required"],
    [{ service: "s", action: { tool: "t", args: [1] } }, 422, "action.args: must be a JSON object"],
    [{ service: "s", action: { tool: "t" }, history: [{ tool: 7 }] }, 422, "history[0].tool:"],
    [{ service: "s", action: { tool: "t" }, expiresIn: -1 }, 422, "expiresIn:"],
    ['{"service":"s","action":{"tool":"t","args":{"to":1,"to":2}}}', 422, "action.args.to"],
  ])("the malformed request %j gets a %i that names the cause", async (body, status, words) => {
    const reply = await agent.post("/actions", body);
    expect([reply.status, reply.body.error.message]).toEqual([status, expect.stringContaining(words)]);
  });

  test("excess is refused while a second agent is served, and real use is not", async () => {
    const endless = request(`${sayso.url}/api/v1/actions`, {
      method: "POST",
      headers: { authorization: `Bearer ${agent.key}` },
    });
    const oversized = new Promise((resolve) =>
      endless.on("response", ({ statusCode }) => resolve(statusCode)).on("error", () => {}),
    );
    endless.write(" ".repeat(9 * 1024 * 1024));
    const history = (length) => Array.from({ length }, (_, n) => ({ tool: "get", args: { n }, observation: "ok" }));
    const [deep, long, served] = await Promise.all([
      agent.post("/actions", `{"action":{"args":{"a":${"[".repeat(500_000)}`),
      agent.post("/actions", { service: "s", action: { tool: "t" }, history: history(5_001) }),
      (await sayso.withKey("agent")).submit({ history: history(1_000), ...refund({ text: "x".repeat(1_000_000) }) }),
    ]);
    expect([await oversized, deep.status, long.status, served.route]).toEqual([413, 422, 422, "execute"]);
    endless.destroy();
  });
});
