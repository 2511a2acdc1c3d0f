import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { metrics } from "@/lib/contract/metrics";
import { rollUpMetrics } from "@/lib/server/metrics/roll-up";
import { DATABASES, startSayso } from "../support/server";

describe.each(DATABASES)("metrics, on %s", (database) => {
  let sayso;
  beforeAll(async () => {
    sayso = await startSayso({ database });
  });
  afterAll(() => sayso.close());
  const read = async (query = "", who = sayso.manager) => (await who.get(`/metrics?${query}`)).body;

  test("an empty period has zeros and nulls, and no NaN", async () => {
    const periods = [
      "",
      "from=2020-01-01&to=2020-01-08",
      "from=2020-01-01&to=2020-01-01",
      "from=0001-01-01&to=9999-12-31",
      "from=8000-01-01",
    ];
    for (const query of periods) {
      const empty = metrics.parse(await read(query));
      expect(empty).toMatchObject({ actions: 0, asksPer100: null, uar: null, medianSeconds: null, blockedSeconds: 0 });
      expect((await sayso.manager.get(`/metrics/export?${query}`)).text).toMatch(/^(?![\s\S]*(NaN|Infinity))"section"/);
    }
  });

  test.each([
    ["from=yesterday", "from"],
    ["to=2026-02-30", "to"],
    ["from=2026-02-02&to=2026-02-01", "from"],
    ["timeZone=Mars/Olympus", "timeZone"],
  ])("%s names its field", async (query, field) => {
    const { status, body } = await sayso.manager.get(`/metrics?${query}`);
    expect([status, body.error.message]).toEqual([422, expect.stringContaining(field)]);
  });

  test("an action counts at once, from its own instant on", async () => {
    const { createdAt } = await sayso.agent.submit({ service: "it's; --" });
    const query = `service=${encodeURIComponent("it's; --")}`;
    const counts = [
      await read(query),
      await read(`${query}&from=${createdAt}`),
      await read(`${query}&to=${createdAt}`),
    ];
    expect(counts.map(({ executes }) => executes)).toEqual([1, 1, 0]);
  });

  test("a limited manager sees only their services", async () => {
    await sayso.agent.submit({ service: "mine", task: "[ask]" });
    await sayso.reviewer.decide(await sayso.agent.submit({ service: "theirs", task: "[ask]" }), "approve");
    const limited = await sayso.withKey("manager", { services: ["mine"] });
    expect(await read("", limited)).toMatchObject({ actions: 1, reviewers: [], sources: [{ service: "mine" }] });
    for (const path of ["/metrics", "/metrics/actions", "/metrics/export"]) {
      expect((await sayso.manager.get(path)).text).toContain("theirs");
      expect((await limited.get(path)).text).not.toContain("theirs");
      expect((await limited.get(`${path}?service=theirs`)).status).toBe(403);
    }
  });

  test("no decision is lost or counted twice while its hour is being tallied", async () => {
    const asks = await Promise.all(
      Array.from({ length: 16 }, () => sayso.agent.submit({ service: "race", task: "[ask]" })),
    );
    await sayso.db.$executeRaw`
      UPDATE "Action" SET "createdAt" = now() - interval '3 hours' - seq % 2 * interval '1 hour' WHERE service = 'race'`;
    await rollUpMetrics(sayso.app);
    const reading = async () => {
      const { asks, approved, waiting } = await read("service=race");
      expect([asks, approved + waiting]).toEqual([16, 16]);
    };
    for (let done = 0; done < 16; done += 4) {
      await Promise.all([
        ...asks
          .slice(done, done + 4)
          .flatMap((ask) => [sayso.reviewer.decide(ask, "approve").then(() => rollUpMetrics(sayso.app)), reading()]),
      ]);
      expect(await read("service=race")).toMatchObject({ approved: done + 4, load: { decisions: done + 4 } });
    }
    const tallied = await sayso.db.metricTally.aggregate({
      where: { service: "race", span: "day" },
      _sum: { approved: true },
    });
    expect(tallied._sum.approved).toBe(16);
  });

  test("routing marks nothing as stale, and deleted actions leave the metrics", async () => {
    await sayso.db.metricStale.deleteMany();
    await sayso.agent.submit({ attempt: "once" });
    expect(await sayso.db.metricStale.count()).toBe(0);
    await sayso.db.action.deleteMany({ where: { service: "race" } });
    expect(await read("service=race")).toMatchObject({ actions: 0, sources: [] });
  });
});
