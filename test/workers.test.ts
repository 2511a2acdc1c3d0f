import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { unique } from "./support/caller";
import { runSayso, spawnSayso } from "./support/command";
import { startScriptedWorker } from "./support/scripted-backends";
import { startSayso } from "./support/server";

const TOKEN = "a-worker-token";
const listWorkers = async (sayso) => (await sayso.admin.get("/workers")).body.items;

describe("two workers, of which one has a language model", () => {
  const presets = { autonomous: 0.1, balanced: 0.4, conservative: 0.7 };
  let small, large, sayso;
  beforeAll(async () => {
    small = await startScriptedWorker({ compact: { model: "small" } }, TOKEN);
    large = await startScriptedWorker(
      { compact: { model: "small" }, "language-model": { model: "large", presets, device: "cuda" } },
      TOKEN,
    );
    sayso = await startSayso({ env: { SAYSO_GUARD_URL: `${small.url},${large.url}`, SAYSO_WORKER_TOKEN: TOKEN } });
    await sayso.admin.patch("/services/judged", { backend: "language-model" });
  });
  afterAll(async () => {
    await sayso.close();
    small.close();
    large.close();
  });
  const read = async ({ id }) => (await sayso.reviewer.get(`/actions/${id}`)).body;
  const ask = (fields) => sayso.agent.submit({ service: "judged", task: "[ask]", ...fields });

  test("work is spread, and a service goes where its back end is, with that model's τ", async () => {
    for (let n = 0; n < 4; n++) expect((await sayso.agent.submit()).guard).toMatchObject({ model: "small", tau: 0.68 });
    for (let n = 0; n < 2; n++)
      expect((await sayso.agent.submit({ service: "judged" })).guard).toMatchObject({ model: "large", tau: 0.4 });
    expect(await listWorkers(sayso)).toMatchObject([
      { url: small.url, problem: null, scored: 2, failed: 0 },
      {
        scored: 4,
        backends: [{ name: "compact" }, { model: "large", device: "cuda", queue: { waiting: 0, limit: 64 } }],
      },
    ]);
    expect(sayso.app.guard.profile("language-model")).toEqual({ model: "large", presets });
  });

  test("a back end that no worker has gives an Ask that says so", async () => {
    const service = unique("svc");
    await sayso.admin.patch(`/services/${service}`, { backend: "cascade" });
    expect(await sayso.agent.submit({ service })).toMatchObject({
      route: "ask",
      rationale: expect.stringContaining("no cascade back end"),
    });
  });

  test("a worker answers nobody without its token", async () => {
    for (const [path, method] of [
      ["health", "GET"],
      ["score", "POST"],
      ["words", "POST"],
    ])
      expect((await fetch(`${large.url}/${path}`, { method })).status).toBe(401);
  });

  test("the route comes first, and the masked question follows into the card of an undecided Ask", async () => {
    const writers = [];
    large.words = () => new Promise((resolve) => writers.push(resolve));
    await sayso.agent.submit({ service: "judged" });
    await ask({ ask: { question: "The agent's own?" } });
    const decided = await ask();
    await vi.waitUntil(() => writers.length === 1, 20_000);
    await sayso.reviewer.decide(decided, "deny");
    const waiting = await ask({ action: { tool: "login", args: { password: "hunter2-marker" } } });
    expect(waiting.question).toContain("Should the agent run login");

    await vi.waitUntil(() => writers.length === 2, 20_000);
    for (const write of writers) write({ rationale: "Nobody gave it.", question: "Use hunter2-marker?" });
    await expect.poll(async () => (await read(waiting)).rationale, { timeout: 20_000 }).toBe("Nobody gave it.");
    expect((await read(waiting)).question).toMatch(/^Use (?!hunter2)/);
    expect((await read(decided)).question).toBe(decided.question);
    expect(writers.length).toBe(2);
  });
});

test("killing workers under load loses no action and permits none", async () => {
  const workers = [0, 1].map(() => spawnSayso(["worker", "--port", "0"]));
  const urls = await Promise.all(workers.map(async ({ printed }) => (await printed(/running at (\S+)\s/))[1]));
  const sayso = await startSayso({ env: { SAYSO_GUARD_URL: urls.join(), SAYSO_GUARD_DEADLINE: "100" } });
  const lookUp = (id) =>
    sayso.agent.submit({ task: `Look up order ${id}.`, action: { tool: "get_order", args: { id } } });
  /** The worker is frozen first, so that it certainly dies with actions in hand. */
  const burstAndKill = async ({ child, stop }, index) => {
    child.kill("SIGSTOP");
    const burst = Promise.all(Array.from({ length: 30 }, (_, n) => lookUp(1000 + n)));
    await expect.poll(async () => (await listWorkers(sayso))[index].inFlight, { timeout: 30_000 }).toBeGreaterThan(0);
    await stop("SIGKILL");
    return burst;
  };
  try {
    const survived = await burstAndKill(workers[0], 0);
    expect(survived.filter(({ guard }) => guard === null)).toEqual([]);
    expect(survived.some(({ route }) => route === "execute")).toBe(true);
    const orphaned = await burstAndKill(workers[1], 1);
    expect(orphaned).toMatchObject(Array(30).fill({ route: "ask", status: "pending", guard: null }));
    expect(await sayso.db.action.count()).toBe(60);
  } finally {
    await Promise.all([sayso.close(), ...workers.map(({ stop }) => stop("SIGKILL"))]);
  }
}, 180_000);

test.each([
  [["--host", "0.0.0.0"], "SAYSO_WORKER_TOKEN"],
  [["--queue", "0"], "whole number"],
  [["--openai-url", "localhost:8000"], "an address such as"],
])("sayso worker %j says what is wrong", async (args, words) => {
  expect(await runSayso(["worker", ...args])).toMatchObject({ code: 1, stderr: expect.stringContaining(words) });
});
