import fc from "fast-check";
import { expect, test } from "vitest";
import { POLICIES, routeAction } from "../routing";
import { reachOf } from "./reach";
import { replay } from "./replay";

const HOUR = 3_600_000;
const share = fc.nat(20).map((twentieths) => twentieths / 20);
const rare = (value) => fc.constantFrom(value, ...Array(7).fill(undefined));
const scored = fc.tuple(share, fc.constantFrom(0, 0, 0, 0, 0.3, 0.7)).map(([q, refuse]) => ({
  scores: { execute: q * (1 - refuse), ask: (1 - q) * (1 - refuse), refuse },
}));
const step = fc.record({
  guard: fc.oneof({ weight: 9, arbitrary: scored }, { weight: 1, arbitrary: fc.constant({ failure: "it is down" }) }),
  memory: fc.record({ allowRule: rare({ text: "allow" }), askRule: rare({ text: "ask" }) }),
  fails: rare(true),
  run: fc.nat(2),
  hours: fc.constantFrom(0, 1, 6, 12),
  charge: fc.nat(60),
  loss: fc.nat(110),
});
const settings = fc.record({ tau: share, policy: fc.constantFrom(...POLICIES), refuseCeiling: share });

/** Routes the steps with the routing function itself, on a ledger that starts empty. */
function live(steps, { tau, ...rules }, enforced) {
  const ledger = [];
  const used = (counts) => ledger.filter(counts).reduce((sum, { charge }) => sum + charge, 0);
  let at = 0;
  return steps.map(({ guard, memory, fails, run, hours, charge, loss }) => {
    at += hours * HOUR;
    const remaining = 100 - used((entry) => entry.run === run);
    const dayRemaining = 120 - used((entry) => entry.at > at - 24 * HOUR);
    const budget = { enforced, limit: 100, remaining, dayRemaining, charge, loss };
    const reversibility = { mutates: true, passes: !fails, validStake: true, text: "" };
    const facts = { ...rules, tau, guard, memory, reversibility, budget };
    const { route } = routeAction(facts);
    if (route === "execute") ledger.push({ at, run, charge });
    return { at, run, facts, route };
  });
}

test("a replay under other settings gives the routes of living through them, budget and all", () => {
  const steps = fc.array(step, { minLength: 15, maxLength: 30 });
  fc.assert(
    fc.property(steps, settings, settings, fc.boolean(), (steps, then, now, enforced) => {
      const past = live(steps, then, enforced).map(({ at, run, facts, route }) => ({
        at,
        reach: reachOf(facts, { policy: now.policy, refuseCeiling: now.refuseCeiling }),
        budget: facts.budget,
        booked: route === "execute",
        runAccount: `run ${run}`,
        dayAccount: "day",
      }));
      expect(replay(past, now.tau)).toEqual(live(steps, now, enforced).map(({ route }) => route));
    }),
    { seed: 3, numRuns: 300 },
  );
});
