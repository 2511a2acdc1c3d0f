import { vi } from "vitest";
import { expireOverdueActions } from "@/lib/server/actions/expire-actions";

export const START = Date.parse("2026-03-05T00:00:00Z");
const ACTIONS = 150;
const KINDS = ["", "[ask]", "", "[ask]", "[refuse]", "[ask]", ""];

/** The embedded database reads this process's clock, so its rows and events carry these times. */
export function pass(ms) {
  vi.setSystemTime(Date.now() + ms);
}

async function setUp({ admin }) {
  await admin.patch("/services/billing", { spotCheckRate: 1, budget: { run: 30, day: 1e6 } });
  await admin.patch("/services/mail", { spotCheckRate: 0.5 });
  await admin.patch("/services/trial", { spotCheckRate: 1, mode: "shadow" });
  const bounds = ["order", "amount"].map((arg) => ({ arg, kind: "any" }));
  const rule = { kind: "rule", effect: "allow", service: "mail", tool: "send_email", bounds };
  await admin.ok("/personas/sales/memory", rule);
}

async function settle(sayso, action, { agent, reviewer, roll }) {
  const ending = roll(10);
  if (ending === 0) return;
  if (ending === 1) return agent.ok(`/actions/${action.id}/cancel`);
  pass(roll(200_000));
  if (roll(5) > 0) await reviewer.post(`/actions/${action.id}/presence`);
  pass([2_000, 2_001, 300, 40_000][roll(4)]);
  if (ending === 2) return reviewer.decide(action, "deny");
  if (ending === 3) return reviewer.decide(action, "answer", { note: "Use the other one." });
  await reviewer.decide(action, "approve", ending === 4 ? { args: { order: 1, amount: 7 } } : {});
  if (ending === 5) await sayso.admin.ok(`/actions/${action.id}/cancel`);
}

/** A week of every kind of action and ending, across the start of daylight saving in New York on 8 March. */
export async function playTraffic(sayso) {
  await setUp(sayso);
  const agents = [sayso.agent, await sayso.withKey("agent", { name: "=1+1" })];
  const reviewers = [sayso.reviewer, await sayso.withKey("reviewer", { name: "second" })];
  let seed = 7;
  const roll = (sides) => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % sides;
  };
  const played = [];
  for (let n = 0; n < ACTIONS; n++) {
    const run = Math.floor(n / 6);
    const [agent, reviewer] = [agents[run % 2], reviewers[roll(2)]];
    const service = ["billing", "mail", "billing", "trial", "mail"][(run + Number(n % 6 === 5)) % 5];
    pass(roll(3) === 0 ? roll(6 * 3_600_000) : roll(20_000));
    await expireOverdueActions(sayso.app);
    const action = await agent.submit({
      service,
      run: `run-${run}`,
      persona: run % 3 === 0 ? "support" : "sales",
      task: KINDS[roll(KINDS.length)],
      action: { tool: service === "mail" ? "send_email" : "refund", args: { order: 1_000 + n, amount: 25 + roll(5) } },
      expiresIn: n > ACTIONS - 40 ? 7 * 86_400 : 3_600,
    });
    played.push(action);
    if (action.status === "pending") await settle(sayso, action, { agent, reviewer, roll });
    else if (action.status === "refused" && roll(3) === 0)
      await sayso.admin.ok(`/actions/${action.id}/reopen`, { reason: "It was fine." });
    else if (action.status === "cleared" && roll(5) === 0)
      await reviewer.ok("/findings", { actions: [action.id], finding: roll(2) ? "wrong" : "confirmed" });
    // Mail draws only some, and turns the others away.
    const label = ["execute", "execute", "ask", "refuse", null][roll(5)];
    if (label) await sayso.reviewer.put(`/spot-checks/${action.id}`, { label });
  }
  return played;
}
