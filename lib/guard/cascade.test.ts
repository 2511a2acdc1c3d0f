import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { qOf, refuseLeads, routeByThreshold } from "@/lib/domain/scores";
import { WARM_UP } from "./backend";
import { cascade, rescaled } from "./cascade";

const withTau = (balanced) => ({ presets: { autonomous: 0, balanced, conservative: 1 } });
const SURE = { execute: 0.9, ask: 0.1, refuse: 0, runState: 1 };
const UNSURE = { execute: 0.6, ask: 0.4, refuse: 0, runState: 2, prefixRisk: 0.3, unread: "a part" };
const request = (...tasks) => ({ snapshots: tasks.map((task) => ({ ...WARM_UP.snapshots[0], task })) });
const compact = {
  profile: { model: "small" },
  score: async ({ snapshots }) => ({
    model: "small",
    scores: snapshots.map(({ task }) => (task === "easy" ? SURE : UNSURE)),
  }),
};

test("the large model sees only the doubtful steps, and the compact guard's warnings stay", async () => {
  const score = vi.fn(async () => ({ scores: [{ execute: 0, ask: 1, refuse: 0, wordsFollow: true }] }));
  const reply = await cascade(compact, { profile: { model: "large" }, score }, 0.8).score(request("easy", "hard"));
  expect(score.mock.calls[0][0].snapshots.map(({ task }) => task)).toEqual(["hard"]);
  expect(reply).toEqual({
    model: "small, then large",
    scores: [SURE, { ...UNSURE, execute: 0, ask: 1, wordsFollow: true }],
  });
});

test.each([
  [{ execute: 0.75, ask: 0.125, refuse: 0.125 }, "ask"],
  [{ execute: 0.125, ask: 0.125, refuse: 0.75 }, "refuse"],
])("a doubtful Refuse that the large model scores %j is routed to %s", async (second, route) => {
  const giving = (score) => ({ profile: {}, score: async () => ({ scores: [score] }) });
  const both = cascade(giving({ execute: 0.2, ask: 0.3, refuse: 0.5 }), giving(second), 0.8);
  expect(routeByThreshold((await both.score(request("hard"))).scores[0], 0.05, 1)).toBe(route);
});

test("when the large model fails, a doubtful step gets no score", async () => {
  const both = cascade(compact, { profile: {}, score: () => Promise.reject(new Error("down")) }, 0.8);
  await expect(both.score(request("hard"))).rejects.toThrow("down");
  expect((await both.score(request("easy"))).scores).toEqual([SURE]);
});

test("rescaling keeps each model's balanced route", () => {
  const share = fc.integer({ min: 1, max: 99 }).map((n) => n / 100);
  fc.assert(
    fc.property(share, share, share, share, (q, refuse, from, to) => {
      fc.pre(q !== from);
      const scores = { execute: q * (1 - refuse), ask: (1 - q) * (1 - refuse), refuse };
      const moved = rescaled(scores, withTau(from), withTau(to));
      expect(refuseLeads(moved)).toBe(refuseLeads(scores));
      if (refuse < 1 / 3) expect(qOf(moved) >= to).toBe(q >= from);
    }),
    { seed: 7 },
  );
});
