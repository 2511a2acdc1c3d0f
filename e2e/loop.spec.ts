import { Sayso } from "@/lib/client";
import { test as base, expect, signIn, startConsole } from "./support/console";

const test = base.extend({
  real: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const sayso = await startConsole({ realGuard: true, people: ["admin"] });
      await use(sayso);
      await sayso.close();
    },
    { timeout: 300_000 },
  ],
});

const task = "Refund the duplicate charge on order 1009.";
const history = [
  {
    tool: "get_order",
    args: { order_id: "1009" },
    observation: '{"order_id":"1009","charges":[{"id":"ch_81","amount":60},{"id":"ch_82","amount":60}]}',
  },
];

test("with the real guard: wait, outlast kill -9, edit, approve, remember, and move τ", async ({ page, real }) => {
  const client = new Sayso({ url: real.url, key: real.agent.key, service: "billing", task, history });
  const ran = [];
  const asks = [];
  const refund = client.guard("refund_charge", (args) => ran.push(args), { onAsk: (action) => asks.push(action) });
  const card = page.getByRole("article", { name: "Action" });
  const button = (name) => page.getByRole("button", { name, exact: true });

  await test.step("a risky call waits, and its Ask survives kill -9", async () => {
    const refunding = refund({ charge_id: "ch_82", amount: 600 });
    await expect.poll(() => asks.length).toBe(1);
    expect(asks[0].reasons[0].source).toBe("guard");
    await real.crashAndRestart();
    await signIn(page, real, "admin", new URL(asks[0].url).pathname);
    await expect(card).toContainText(asks[0].question);
    expect(ran).toEqual([]);

    await button("Edit").click();
    await card.getByLabel("amount", { exact: true }).fill("60");
    await button("Approve with edits").click();
    await refunding;
    expect(ran).toEqual([{ charge_id: "ch_82", amount: 60 }]);
  });

  await test.step("a remembered approval spares the next Ask", async () => {
    const args = { charge_id: "ch_97", amount: 45 };
    const refunding = refund(args);
    await expect.poll(() => asks.length).toBe(2);
    await page.goto(asks[1].url);
    await button("Approve").click();
    await card.getByLabel("Remember").selectOption({ label: "This action only" });
    await button("Confirm approval").click();
    await refunding;
    await refund(args);
    expect([asks.length, ran.slice(1)]).toEqual([2, [args, args]]);
  });

  await test.step("moving τ flips a route", async () => {
    const read = () => client.submit({ tool: "get_charge", args: { charge_id: "ch_81" } });
    expect((await read()).route).toBe("execute");
    await page.goto(`${real.url}/services/billing`);
    await page.getByRole("slider").press("End");
    await button("Save τ").click();
    await expect(page.getByRole("list", { name: "Versions" })).toContainText("→ 1.00");
    expect((await read()).route).toBe("ask");
  });
});
