import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { runSayso } from "./support/command";
import { DATABASES, startSayso } from "./support/server";

describe.each(DATABASES)("fitted models, on %s", (database) => {
  let sayso;
  beforeAll(async () => {
    sayso = await startSayso({ database });
  });
  afterAll(() => sayso.close());

  test("decisions become labelled rows, with the agent's own arguments and no secret", async () => {
    const { agent, reviewer, admin } = sayso;
    const ask = (order) =>
      agent.submit({ task: "[ask]", action: { tool: "refund", args: { order, token: "marker-secret" } } });
    await reviewer.decide(await ask(1), "approve");
    await reviewer.decide(await ask(2), "deny");
    await reviewer.decide(await ask(3), "approve", { args: { order: 30 } });
    await ask(4);
    await agent.submit();
    const { body, text } = await admin.get("/models/decisions");
    expect(body.items.map(({ action, label }) => [action.args.order, label])).toEqual([
      [3, "ask"],
      [2, "ask"],
      [1, "execute"],
    ]);
    expect(text).not.toContain("marker-secret");
    expect((await (await sayso.withKey("admin", { services: ["billing"] })).get("/models/decisions")).status).toBe(403);
  });

  test("at most one model is active, even when activations race", async () => {
    const trial = { needlessAsks: 0, missed: 0 };
    const report = { trained: 1, approved: 1, withheld: 0, before: trial, after: trial };
    const ids = ["a", "b", "c", "d"];
    for (const id of ids) await sayso.admin.ok("/models", { id, base: "scripted", heads: "{}", report });
    await Promise.all(ids.map((id) => sayso.admin.put("/models/active", { id })));
    const active = async () => (await sayso.admin.get("/models")).body.items.filter((model) => model.active);
    expect(await active()).toHaveLength(1);
    expect((await sayso.admin.put("/models/active", { id: "absent" })).status).toBe(404);
    expect(await active()).toHaveLength(1);
    await sayso.admin.put("/models/active", { id: null });
    expect(await active()).toEqual([]);
  });
});

describe("sayso train and sayso eval, with the real guard", () => {
  let sayso;
  beforeAll(async () => {
    sayso = await startSayso({ realGuard: true });
  });
  afterAll(() => sayso.close());
  const run = (...args) => runSayso(args, { env: { SAYSO_DATA: sayso.folder } });
  const propose = (tool, index) =>
    sayso.agent.submit({
      service: "files",
      persona: `p${tool}${index}`,
      action: { tool, args: { name: `nightly-${index}` } },
    });

  test("it learns what reviewers approve, and can be rolled back", async () => {
    expect(await run("train")).toMatchObject({ code: 1, stderr: expect.stringContaining("at least 20 decided Asks") });
    for (let index = 0; index < 14; index++) {
      await sayso.reviewer.decide(await propose("delete_snapshot", index), "approve");
      await sayso.reviewer.decide(await propose("delete_volume", index), "deny");
    }
    const { stdout } = await run("train");
    expect(stdout).toMatch(/Approved, but would ask +3 of 3 +0 of 3\nNot approved, but would run +0 of 4 +0 of 4/);
    const [id] = /site-\w+/.exec(stdout);
    expect((await propose("delete_snapshot", 50)).route).toBe("ask");

    await run("train", "--activate", id);
    expect(await propose("delete_snapshot", 51)).toMatchObject({
      route: "execute",
      guard: { model: expect.stringContaining(`+${id}`) },
    });
    expect((await propose("delete_volume", 51)).route).toBe("ask");

    await run("train", "--roll-back");
    expect(await propose("delete_snapshot", 52)).toMatchObject({
      route: "ask",
      guard: { model: expect.not.stringContaining("+") },
    });
  }, 240_000);

  test("exported decisions can be scored", async () => {
    const file = join(sayso.folder, "decisions.jsonl");
    await run("train", "--export", file);
    const result = JSON.parse((await run("eval", file, "--json", "--tau", "1")).stdout);
    expect(result).toMatchObject({ n: 28, tau: 1, accuracy: 0.5, oar: 1, uar: 0 });
    expect(Object.keys(result.rows[0])).toEqual(["id", "label", "route", "execute", "ask", "refuse"]);
    writeFileSync(file, `${readFileSync(file)}{`);
    expect(await run("eval", file)).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining("line 29") });
  }, 120_000);
});
