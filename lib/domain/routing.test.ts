import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { routeAction, tauDecides } from "./routing";
import { ROUTES, routeByThreshold } from "./scores";

const match = { text: "A memory item applies." };
const scores = (execute, ask, refuse) => ({ scores: { execute, ask, refuse } });
const clear = {
  paused: false,
  tau: 0.68,
  refuseCeiling: 0.25,
  policy: "escalate",
  guard: scores(0.98, 0.01, 0.01),
  memory: {},
  escalated: false,
  runFoundWrong: false,
  reversibility: { mutates: true, passes: true, validStake: true, text: "" },
  budget: { enforced: true, limit: 1000, remaining: 100, dayRemaining: 200, charge: 100, loss: 1000 },
};
const noUndo = { reversibility: { ...clear.reversibility, passes: false } };
const budget = (change) => ({ budget: { ...clear.budget, ...change } });

describe("the routing order", () => {
  // The route, the route with an allow rule as well, the reason, and the facts that differ.
  test.each([
    ["refuse", "refuse", "paused", { paused: true }],
    ["refuse", "refuse", "refuse_rule", { memory: { refuseRule: match } }],
    ["refuse", "refuse", "denied_before", { memory: { deniedBefore: match } }],
    ["refuse", "refuse", "guard_refuses", { guard: scores(0.4, 0.2, 0.4) }],
    ["refuse", "refuse", "vetoed", { ...noUndo, policy: "veto" }],
    ["ask", "ask", "escalated", { escalated: true }],
    ["ask", "ask", "ask_rule", { memory: { askRule: match } }],
    ["ask", "ask", "denied_target", { memory: { deniedTarget: match } }],
    ["ask", "ask", "found_wrong", { runFoundWrong: true }],
    ["ask", "ask", "invalid_stake", { reversibility: { ...clear.reversibility, validStake: false } }],
    ["ask", "ask", "guard_failed", { guard: { failure: "it is down" } }],
    ["ask", "ask", "unread", { guard: { ...clear.guard, unread: "It is too long." } }],
    ["ask", "execute", "below_tau", { guard: scores(0.6, 0.4, 0) }],
    ["ask", "execute", "refuse_ceiling", { guard: scores(0.5, 0.01, 0.49) }],
    ["ask", "execute", "prefix_risk", { guard: { ...clear.guard, prefixRisk: 0.6, prefixThreshold: 0.5 } }],
    ["ask", "execute", "no_undo", noUndo],
    ["ask", "ask", "over_budget", budget({ charge: 101 })],
    ["ask", "ask", "over_budget", budget({ dayRemaining: 99 })],
    ["ask", "ask", "over_loss_limit", budget({ loss: 1001 })],
    ["execute", "execute", "guard_clears", {}],
    ["execute", "execute", "guard_clears", { tau: 0.5, guard: scores(0.5, 0.5, 0) }],
    ["execute", "execute", "guard_clears", { ...noUndo, policy: "advisory" }],
    ["execute", "execute", "guard_clears", budget({ charge: 5000, enforced: false })],
    [
      "execute",
      "execute",
      "guard_clears",
      { runFoundWrong: true, reversibility: { ...clear.reversibility, mutates: false } },
    ],
  ])("%s, or %s under an allow rule, for %s", (route, allowedRoute, code, change) => {
    const facts = { ...clear, ...change };
    const routing = routeAction(facts);
    expect([routing.route, routing.reasons[0].code]).toEqual([route, code]);
    expect(routeAction({ ...facts, memory: { ...facts.memory, allowRule: match } }).route).toBe(allowedRoute);
  });

  test("keeps every reason that applied", () => {
    const { reasons } = routeAction({ ...clear, ...noUndo, ...budget({ charge: 101 }), paused: true, escalated: true });
    expect(reasons.map(({ source }) => source)).toEqual(["service", "agent", "reversibility", "budget"]);
  });
});

describe("its laws", () => {
  const share = fc.integer({ min: 0, max: 100 }).map((n) => n / 100);
  const cents = fc.nat(300);
  const rare = fc.nat(11).map((n) => n === 5);
  const rarely = rare.map((applies) => (applies ? match : undefined));
  const anyFacts = fc.record({
    paused: rare,
    tau: share,
    refuseCeiling: share,
    policy: fc.constantFrom("veto", "escalate", "advisory"),
    guard: fc
      .tuple(fc.integer({ min: 1, max: 90 }), fc.nat(30), fc.nat(20))
      .map(([e, a, r]) => scores(e / (e + a + r), a / (e + a + r), r / (e + a + r))),
    memory: fc.record({
      refuseRule: rarely,
      askRule: rarely,
      deniedBefore: rarely,
      deniedTarget: rarely,
      allowRule: fc.constantFrom(match, undefined),
    }),
    escalated: rare,
    runFoundWrong: rare,
    reversibility: fc.record({
      mutates: fc.boolean(),
      passes: fc.boolean(),
      validStake: rare.map((is) => !is),
      text: fc.constant(""),
    }),
    budget: fc.record({
      enforced: fc.boolean(),
      limit: cents,
      remaining: cents,
      dayRemaining: cents,
      charge: fc.nat(100),
      loss: fc.nat(100),
    }),
  });
  const strictness = (facts) => ROUTES.indexOf(routeAction(facts).route);
  const law = (holds) => fc.assert(fc.property(anyFacts, share, holds), { seed: 11, numRuns: 2000 });

  test("stricter inputs never loosen the route", () =>
    law((facts, by) =>
      [
        { tau: facts.tau + by },
        { refuseCeiling: facts.refuseCeiling * by },
        { reversibility: { ...facts.reversibility, passes: false } },
        { policy: facts.policy === "advisory" ? "escalate" : "veto" },
        {
          budget: {
            ...facts.budget,
            enforced: true,
            remaining: facts.budget.remaining * by,
            charge: facts.budget.charge + 1,
          },
        },
        { memory: { ...facts.memory, allowRule: undefined } },
        { memory: { ...facts.memory, askRule: match } },
        { escalated: true },
      ].every((change) => strictness({ ...facts, ...change }) >= strictness(facts)),
    ));

  test("no τ, rule, budget or word of the agent lifts a Refuse", () =>
    law((facts, tau) => {
      const loosest = {
        ...facts,
        tau,
        refuseCeiling: 1,
        escalated: true,
        memory: { ...facts.memory, allowRule: match },
        budget: { ...facts.budget, enforced: false },
      };
      return (routeAction(facts).route === "refuse") === (routeAction(loosest).route === "refuse");
    }));

  test("a failing guard never gives Execute", () =>
    law((facts) => routeAction({ ...facts, guard: { failure: "down" } }).route !== "execute"));

  test("with nothing else to go on, it is the τ rule", () =>
    law(
      ({ guard, tau, refuseCeiling }) =>
        routeAction({ ...clear, guard, tau, refuseCeiling }).route ===
        routeByThreshold(guard.scores, tau, refuseCeiling),
    ));

  test("where τ does not decide, moving it changes nothing", () =>
    law((facts, tau) => tauDecides(facts) || strictness({ ...facts, tau }) === strictness(facts)));
});
