import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { metrics } from "@/lib/contract/metrics";
import { COUNTS } from "@/lib/domain/metrics/tally";
import { expireOverdueActions } from "@/lib/server/actions/expire-actions";
import { rollUpMetrics } from "@/lib/server/metrics/roll-up";
import { startSayso } from "../support/server";
import { countsOver, decided, groups, recountFigures, recountLoad, recountSummary, replayEvents } from "./recount";
import { pass, playTraffic, START } from "./traffic";

let sayso;
let played;
beforeAll(async () => {
  vi.setSystemTime(START);
  sayso = await startSayso();
  played = await playTraffic(sayso);
}, 300_000);
afterAll(async () => {
  vi.useRealTimers();
  await sayso.close();
});

const NEW_YORK = { timeZone: "America/New_York" };
/** Each query, with its period and the one before, worked out by hand. */
const CASES = [
  [{}, ["1970-01-01", "2100-01-01"]],
  [
    { ...NEW_YORK, from: "2026-03-08", to: "2026-03-11" },
    ["2026-03-08T05:00Z", "2026-03-11T04:00Z"],
    ["2026-03-05T05:00Z", "2026-03-08T05:00Z"],
  ],
  [
    { ...NEW_YORK, from: "2026-03-09", to: "2026-03-10", service: "Billing" },
    ["2026-03-09T04:00Z", "2026-03-10T04:00Z"],
    ["2026-03-08T05:00Z", "2026-03-09T04:00Z"],
  ],
  [
    { timeZone: "Asia/Kathmandu", from: "2026-03-07", to: "2026-03-10", persona: "sales" },
    ["2026-03-06T18:15Z", "2026-03-09T18:15Z"],
    ["2026-03-03T18:15Z", "2026-03-06T18:15Z"],
  ],
  [
    { from: "2026-03-07T03:20:10.500+01:00", to: "2026-03-09T14:20:10.500Z", agent: "=1+1" },
    ["2026-03-07T02:20:10.500Z", "2026-03-09T14:20:10.500Z"],
    ["2026-03-04T14:20:10.500Z", "2026-03-07T02:20:10.500Z"],
  ],
];

const get = async (query, path = "/metrics") => (await sayso.manager.get(`${path}?${new URLSearchParams(query)}`)).body;
const rounded = (value) => JSON.parse(JSON.stringify(value, (_, v) => (typeof v === "number" ? +v.toFixed(6) : v)));
const sortedBy = (rows, keyOf) => groups(rows, keyOf).flatMap(([, each]) => each);
const sourceKey = (a) => [a.persona, a.service, a.tool, a.cause].join();
const during = (actions, [from, to]) => actions.filter(({ at }) => at >= Date.parse(from) && at < Date.parse(to));

async function recounted() {
  await expireOverdueActions(sayso.app);
  const all = replayEvents(await sayso.db.event.findMany({ orderBy: { id: "asc" } }));
  return { all, tests: countsOver(all) };
}

async function expectRecount() {
  const { all, tests } = await recounted();
  const now = Date.now();
  for (const [query, period, before] of CASES) {
    const scope = ["service", "persona", "agent"];
    const chosen = all.filter((a) => scope.every((by) => !query[by] || a[by] === query[by].toLowerCase()));
    const [current, earlier] = [during(chosen, period), before ? during(chosen, before) : []];
    const figuresOf = (actions, by, name) =>
      recountFigures(
        actions.filter((a) => a[by] === name),
        tests,
        now,
      );
    const breakdown = (by) =>
      groups([...current, ...earlier], (a) => a[by]).map(([name]) => ({
        name,
        ...figuresOf(current, by, name),
        previous: before ? figuresOf(earlier, by, name) : null,
      }));
    const got = metrics.parse(await get(query));
    for (const summary of [got, got.previous ?? got]) summary.causes = sortedBy(summary.causes, (each) => each.cause);
    for (const by of ["byService", "byPersona", "byAgent"]) got[by] = sortedBy(got[by], (each) => each.name);
    got.sources = sortedBy(got.sources, sourceKey);

    expect(current.length).toBeGreaterThan(0);
    expect(got.series.reduce((total, { actions }) => total + actions, 0)).toBe(current.length);
    expect(rounded(got), JSON.stringify(query)).toMatchObject(
      rounded({
        ...recountSummary(current, tests, now),
        previous: before ? recountSummary(earlier, tests, now) : null,
        byService: breakdown("service"),
        byPersona: breakdown("persona"),
        byAgent: breakdown("agent"),
        reviewers: groups(decided(current), (a) => a.by).map(([name, each]) => ({ name, ...recountLoad(each) })),
        sources: groups(current.filter(tests.asks), sourceKey).map(([, each]) => {
          const { asks, repeats, approved, edited, denied, answered } = recountFigures(each, tests, now);
          const [{ tool, cause }] = each;
          return { tool, cause, asks, repeats, accepted: approved - edited, corrected: edited + denied + answered };
        }),
        series: got.series.map(({ from, to }) => {
          const { actions, executes, asks, refuses, spared } = recountFigures(during(current, [from, to]), tests, now);
          return { actions, executes, asks, refuses, spared };
        }),
      }),
    );
  }
}

test("the traffic exercises every count", async () => {
  const all = await get({});
  expect([...COUNTS, "waiting", "charged", "exposure"].filter((name) => !(all[name] > 0))).toEqual([]);
});

test("every metric equals the recount: untallied, tallied, and after late changes", async () => {
  await sayso.db.setting.deleteMany({ where: { name: "metrics-through" } });
  await expectRecount();

  await rollUpMetrics(sayso.app);
  expect(await sayso.db.metricTally.count({ where: { span: "day" } })).toBeGreaterThan(20);
  await expectRecount();

  const cleared = played.filter(({ status, service }) => status === "cleared" && service === "billing");
  const { items: waiting } = (await sayso.reviewer.get("/actions?status=pending")).body;
  await sayso.reviewer.decide(waiting.at(-1), "approve");
  await sayso.reviewer.ok("/findings", { actions: [cleared[2].id], finding: "wrong" });
  await sayso.admin.ok(`/actions/${cleared[6].id}/cancel`);
  await sayso.reviewer.put(`/spot-checks/${cleared[10].id}`, { label: "refuse" });
  await expectRecount();

  pass(8 * 86_400_000);
  await rollUpMetrics(sayso.app);
  await expectRecount();
}, 200_000);

test("days begin at the viewer's midnight, and the day of the change has 23 hours", async () => {
  const { series, step } = await get({ ...NEW_YORK, from: "2026-03-07", to: "2026-03-10" });
  expect([step, ...series.map(({ from }) => from.slice(5, 16))]).toEqual([
    "day",
    "03-07T05:00",
    "03-08T05:00",
    "03-09T04:00",
  ]);
  expect((await get({ ...NEW_YORK, from: "2026-03-08", to: "2026-03-09" })).series).toHaveLength(23);
});

test("each count lists exactly its actions", async () => {
  const { all, tests } = await recounted();
  const [query, period] = CASES[1];
  const listed = async (more) => {
    const { items, next } = await get({ ...query, limit: 40, ...more }, "/metrics/actions");
    return [...items.map(({ id }) => id), ...(next ? await listed({ ...more, cursor: next }) : [])];
  };
  const newestFirst = during(all, period).reverse();
  for (const count of COUNTS)
    expect(await listed({ count }), count).toEqual(newestFirst.filter(tests[count]).map(({ id }) => id));
  const second = decided(newestFirst).filter(({ by, tool }) => by === "second" && tool === "refund");
  expect(await listed({ count: "asks", reviewer: "second", tool: "refund" })).toEqual(second.map(({ id }) => id));
});

test("an Ask counts as expired the moment its time is up", async () => {
  await sayso.agent.submit({ service: "brief", task: "[ask]", expiresIn: 60 });
  pass(59_999);
  expect(await get({ service: "brief" })).toMatchObject({ waiting: 1, expired: 0, blockedSeconds: 59.999 });
  pass(5_000);
  expect(await get({ service: "brief" })).toMatchObject({ waiting: 0, expired: 1, blockedSeconds: 60 });
});

test("the export holds the same figures, and keeps names as text", async () => {
  const [query] = CASES[1];
  const { asks, previous, byAgent } = await get(query);
  const { text, headers } = await sayso.manager.get(`/metrics/export?${new URLSearchParams(query)}`);
  const period = '"2026-03-08 00:00:00","2026-03-11 00:00:00"';
  const agent = byAgent.find(({ name }) => name === "=1+1");
  expect(headers.get("content-type")).toContain("text/csv");
  expect(text.split("\r\n")).toEqual(
    expect.arrayContaining([
      `"total",${period},,,,,,,"asks",${asks},${previous.asks}`,
      `"agent",${period},,,"'=1+1",,,,"actions",${agent.actions},${agent.previous.actions}`,
    ]),
  );
});
