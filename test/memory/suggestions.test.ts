import { afterAll, beforeAll, expect, test } from "vitest";
import { startSayso } from "../support/server";
import { newPersona } from "./support";

let sayso;
beforeAll(async () => {
  sayso = await startSayso();
});
afterAll(() => sayso.close());

async function approveRefunds(persona, amounts, openedMsAgo) {
  for (const amount of amounts) {
    const ask = await persona.submit("refund", { order: 1009, amount });
    if (openedMsAgo !== undefined)
      await sayso.db.action.update({ where: { id: ask.id }, data: { openedAt: new Date(Date.now() - openedMsAgo) } });
    await sayso.reviewer.decide(ask, "approve");
  }
}

test("30 calls that differ in a ticket and carry a token get a bounded rule early, without the token", async () => {
  const persona = newPersona(sayso, "desk");
  const call = (n) => ["close_ticket", { ticket: `TCK-${4000 + n}`, queue: "support", token: `dummy-token-${n % 2}` }];
  const routes = [];
  for (let n = 0; n < 30; n++) {
    const action = await persona.submit(...call(n));
    routes.push(action.route);
    if (action.route === "ask") await sayso.reviewer.decide(action, "approve");
    for (const suggestion of await persona.suggestions()) {
      expect(suggestion.text).toBe(
        'Allow close_ticket on desk if queue is "support", ticket starts with "TCK-", and token is anything',
      );
      await sayso.reviewer.ok("/suggestions/accept", suggestion);
    }
  }
  expect(routes).toEqual([...Array(3).fill("ask"), ...Array(27).fill("execute")]);
  expect((await sayso.admin.get(`${persona.at}/export`)).text).not.toContain("dummy-token");
  expect(await persona.route("close_ticket", { ...call(1)[1], queue: "legal" })).toBe("ask");
});

test("a suggestion is never applied by itself, and is accepted once, by a reviewer", async () => {
  const persona = newPersona(sayso);
  await approveRefunds(persona, [10, 30, 20], 60_000);
  const ask = await persona.submit("refund", { order: 1009, amount: 25 });
  expect(ask.route).toBe("ask");
  const [suggestion] = (await sayso.reviewer.get(`/actions/${ask.id}/memory`)).body.suggestions;
  expect(suggestion).toMatchObject({ text: expect.stringContaining("amount is at most 30"), reach: { approved: 3 } });
  expect((await sayso.manager.post("/suggestions/accept", suggestion)).status).toBe(403);
  const replies = await Promise.all([1, 2].map(() => sayso.reviewer.post("/suggestions/accept", suggestion)));
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);
  expect(await persona.route("refund", { order: 1009, amount: 25 })).toBe("execute");
  expect(await persona.route("refund", { order: 1009, amount: 31 })).toBe("ask");
});

test("a suggestion that has widened since it was shown is not accepted", async () => {
  const persona = newPersona(sayso);
  await approveRefunds(persona, [10, 30, 20]);
  const [shown] = await persona.suggestions();
  await approveRefunds(persona, [900]);
  expect((await sayso.reviewer.post("/suggestions/accept", shown)).status).toBe(409);
});

test("hasty approvals feed none", async () => {
  const persona = newPersona(sayso);
  await approveRefunds(persona, [10, 30, 20], -5_000);
  expect(await persona.items()).toHaveLength(3);
  expect(await persona.suggestions()).toEqual([]);
});

test("none is made that would have let a denied call through", async () => {
  const persona = newPersona(sayso);
  await approveRefunds(persona, [10, 30, 20]);
  await persona.settle("deny", "refund", { order: 1009, amount: 500 });
  expect(await persona.suggestions()).toHaveLength(1);
  await persona.settle("deny", "refund", { order: 1009, amount: 15 });
  expect(await persona.suggestions()).toEqual([]);
});

test("a dismissed or revoked one comes back only after new approvals", async () => {
  const persona = newPersona(sayso);
  await approveRefunds(persona, [10, 30, 20]);
  await sayso.reviewer.ok("/suggestions/dismiss", (await persona.suggestions())[0]);
  expect(await persona.suggestions()).toEqual([]);
  await approveRefunds(persona, [1, 2, 3]);
  const rule = await sayso.reviewer.ok("/suggestions/accept", (await persona.suggestions())[0]);
  await sayso.admin.delete(`${persona.at}/memory/${rule.id}`);
  expect(await persona.suggestions()).toEqual([]);
});

test.each([
  ["cautious", 5, 7],
  ["permissive", 2, 90],
])("the %s preset suggests after %i approvals, for %i days, and speaks to the guard", async (preset, after, days) => {
  const persona = newPersona(sayso);
  await sayso.admin.patch(persona.at, { preset });
  await approveRefunds(persona, Array(after - 1).fill(10));
  expect(sayso.guard.seen.at(-1).memory).toHaveLength(1);
  expect(await persona.suggestions()).toEqual([]);
  await approveRefunds(persona, [20]);
  expect(await persona.suggestions()).toMatchObject([{ days }]);
});
