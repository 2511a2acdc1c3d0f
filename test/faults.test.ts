import { fork } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { expect, test } from "vitest";
import { caller } from "./support/caller";
import { runSayso, serve } from "./support/command";
import { freePort } from "./support/free-port";
import { hasPostgres, startPostgres } from "./support/postgres";

// `npm run test:faults` is the long run. The seed fixes each choice, though not how the processes interleave.
const [AGENTS, ACTIONS, FAULTS] = process.env.SAYSO_FAULTS === "long" ? [50, 20_000, 24] : [10, 400, 4];
const SEED = Number(process.env.SAYSO_FAULT_SEED ?? 1);
const RUN_LIMIT = 150;
const DROPPED_REPLIES = 0.03;

function seeded(seed) {
  let state = Math.imul(seed, 0x9e3779b1) >>> 0;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/** Two servers, a worker and PostgreSQL, each of which can be killed and brought back. */
async function startSystem() {
  const postgres = await startPostgres();
  const [workerPort, ...ports] = [await freePort(), await freePort(), await freePort()];
  const env = {
    DATABASE_URL: postgres.url,
    SAYSO_GUARD_URL: `http://127.0.0.1:${workerPort}`,
    SAYSO_LOG_LEVEL: "fatal",
  };
  const startWorker = async () => {
    const child = fork("test/support/scripted-worker.ts", [String(workerPort)], { execArgv: ["--import", "tsx"] });
    await once(child, "message");
    return child;
  };
  const startServer = (index) => serve(env, ["--port", String(ports[index]), "--no-console"]);
  let worker = await startWorker();
  const servers = await Promise.all([0, 1].map(startServer));
  const killServer = (index) => async () => {
    expect((await servers[index].stop("SIGKILL")).code, "the server had ended by itself").toBeNull();
    servers[index] = await startServer(index);
  };
  const killWorker = async () => {
    worker.kill("SIGKILL");
    await once(worker, "exit");
    worker = await startWorker();
  };
  return {
    env,
    urls: servers.map(({ url }) => url),
    faults: [killServer(0), killServer(1), killWorker, () => postgres.crash().then(postgres.start)],
    async close() {
      await Promise.all(servers.map((server) => server.stop("SIGKILL")));
      worker.kill("SIGKILL");
      await postgres.close();
    },
  };
}

/** Repeats a request through outages and dropped replies, as a client would. */
async function persist(random, send) {
  for (let tries = 0; tries < 1_000; tries++) {
    const reply = await send().catch(() => null);
    if (reply && reply.status < 500 && random() >= DROPPED_REPLIES) return reply;
    await sleep(Math.min(200, tries * 20));
  }
  throw new Error("Sayso did not recover.");
}

/** One action, from submitting to redeeming. Returns all that the servers acknowledged. */
async function act(random, agent, reviewer, name, run) {
  const draw = random();
  const task = draw < 0.1 ? "[ask]" : draw < 0.13 ? "[refuse]" : "";
  const body = {
    service: "billing",
    run,
    persona: run,
    task,
    action: { tool: "refund", args: { name, amount: 1 + Math.floor(random() * 60) } },
  };
  const submitted = await persist(random, () => agent.post("/actions", body, { "idempotency-key": name }));
  expect(submitted.status).toBe(200);
  const { id, route } = submitted.body;
  const told = { id, route, status: submitted.body.status, attempt: null };
  if (route === "ask") {
    const decision = random() < 0.8 ? "approve" : "deny";
    const { status, body: reply } = await persist(random, () => reviewer.post(`/actions/${id}/decision`, { decision }));
    told.status = status === 200 ? reply.status : reply.error.status;
    expect(told.status).toBe(decision === "approve" ? "approved" : "denied");
  }
  const attempts = random() < 0.2 ? ["a", "b"] : ["a"];
  const replies = await Promise.all(
    attempts.map((attempt) => persist(random, () => agent.post(`/actions/${id}/redeem`, { attempt }))),
  );
  const winners = attempts.filter((_, index) => replies[index].status === 200);
  expect(winners, `the grant of ${id}`).toHaveLength(["cleared", "approved"].includes(told.status) ? 1 : 0);
  return { ...told, attempt: winners[0] ?? null };
}

test.runIf(hasPostgres)(
  `${AGENTS} agents and ${ACTIONS} actions outlast ${FAULTS} kills and dropped replies`,
  { timeout: 3_000_000 },
  async ({ onTestFinished }) => {
    const system = await startSystem();
    onTestFinished(system.close);
    const admin = caller(
      system.urls,
      (await runSayso(["key", "create", "admin", "--role", "admin"], system)).stdout.trim(),
    );
    await admin.patch("/services/billing", { budget: { run: RUN_LIMIT, day: 1e9 } });
    const agents = [];
    for (let n = 0; n < AGENTS / 2; n++)
      agents.push(caller(system.urls, (await admin.ok("/keys", { name: `agent-${n}`, role: "agent" })).key));

    const told = [];
    const work = Array.from({ length: AGENTS }, async (_, n) => {
      const random = seeded(SEED * 1_000 + n);
      // Each pair of agents shares a key and its runs, so that they race for one budget.
      for (let step = 0; step < ACTIONS / AGENTS; step++)
        told.push(await act(random, agents[n >> 1], admin, `${n}-${step}`, `run-${n >> 1}-${step >> 3}`));
    });
    let working = true;
    const strike = async () => {
      const random = seeded(SEED);
      let due = [];
      for (let n = 0; n < FAULTS; n++) {
        const at = ((n + random()) / FAULTS) * ACTIONS * 0.8;
        while (working && told.length < at) await sleep(20);
        if (due.length === 0) due = [...system.faults];
        await due.splice(Math.floor(random() * due.length), 1)[0]();
      }
    };
    const striking = strike();
    await Promise.all(work).finally(() => {
      working = false;
      return striking;
    });

    const db = new pg.Client(system.env.DATABASE_URL);
    await db.connect();
    const rows = async (sql) => (await db.query(sql)).rows;
    const stored = await rows('SELECT id, route, status, attempt FROM "Action" ORDER BY id');
    const overspent =
      await rows(`SELECT "accountId" FROM "Action" JOIN "RunAccount" account ON account.id = "accountId" WHERE status = 'cleared'
    GROUP BY "accountId", account.used HAVING sum(charge) > ${RUN_LIMIT * 100} OR sum(charge) <> account.used`);
    const unscored = await rows(`SELECT id FROM "Action" WHERE q IS NULL AND route = 'execute'`);
    const events = await rows(
      `SELECT type, count(*)::int AS n FROM "Event" WHERE type IN ('action.redeemed', 'action.routed') GROUP BY type ORDER BY type`,
    );
    const causes = await rows('SELECT cause, count(*)::int AS n FROM "Action" GROUP BY cause');
    await db.end();

    console.log(Object.fromEntries(causes.map(({ cause, n }) => [cause, n])));
    expect(stored).toEqual(told.toSorted((a, b) => (a.id < b.id ? -1 : 1)));
    expect([overspent, unscored]).toEqual([[], []]);
    expect(causes.map(({ cause }) => cause)).toContain("over_budget");
    expect(events.map(({ n }) => n)).toEqual([told.filter(({ attempt }) => attempt).length, ACTIONS]);
    expect(await runSayso(["audit", "verify"], system)).toMatchObject({ code: 0 });
  },
);
