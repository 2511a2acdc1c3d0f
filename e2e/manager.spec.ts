import { readFileSync } from "node:fs";
import { unique } from "@/test/support/caller";
import { expect, expectAccessible, test } from "./support/console";
import { visit } from "./support/visit";

test.use({ timezoneId: "Asia/Kolkata" });

/** Seven actions: four approved Asks, one that a rule spared, and two that ran, one of which needed a person. */
async function workday({ admin, agent, reviewer }) {
  const service = unique("desk");
  const submit = (task, tool, args) => agent.submit({ service, persona: service, task, action: { tool, args } });
  await admin.patch(`/services/${service}`, { spotCheckRate: 1 });
  const bounds = [{ arg: "ticket", kind: "any" }];
  await admin.ok(`/personas/${service}/memory`, { kind: "rule", effect: "allow", service, tool: "close", bounds });
  for (const amount of [10, 20, 30, 40]) {
    const ask = await submit("[ask]", "refund", { amount });
    await reviewer.decide(ask, "approve");
    await reviewer.put(`/spot-checks/${ask.id}`, { label: amount === 10 ? "execute" : "ask" });
  }
  await submit("[ask]", "close", { ticket: 7 });
  await submit("", "get_order", { order: 1 });
  const missed = await submit("", "delete_order", { order: 4242 });
  await reviewer.put(`/spot-checks/${missed.id}`, { label: "ask" });
  return service;
}

test("a manager reads the answer, follows numbers to their actions, exports and changes the period", async ({
  page,
  sayso,
}) => {
  const service = await workday(sayso);
  const figure = (name) => page.getByRole("link", { name, exact: true });
  const listed = page.getByRole("list", { name: "Actions" }).getByRole("listitem");
  await visit(page, sayso, "manager", "/");
  await expect(page.getByText(/Time zone: Asia\/(Kolkata|Calcutta)/)).toBeVisible();
  await page.getByRole("combobox", { name: "Service" }).selectOption(service);
  for (const answer of ["Interruptions: 4", "Spared by memory: 1", "Misses: 1"])
    await expect(figure(answer)).toBeInViewport();
  await expect(page.getByText(`Save a rule for refund in ${service}`)).toBeInViewport();
  await expect(figure("Missed Asks (UAR): 25%")).toBeVisible();
  await expect(figure("Needless Asks (OAR): 100%")).toBeVisible();
  await expect(page.getByRole("link", { name: /^(Open|Services|Inbox)$/ })).toHaveCount(0);
  await expectAccessible(page);

  await figure("Misses: 1").click();
  await expect(listed).toHaveText([/Delete order 4242/]);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Back" }).click();
  await figure("Interruptions: 4").click();
  await expect(listed).toHaveText([/Refund 40/, /Refund 30/, /Refund 20/, /Refund 10/]);
  await page.goBack();

  const [download] = await Promise.all([page.waitForEvent("download"), figure("Export CSV").click()]);
  expect(readFileSync(await download.path(), "utf8")).toMatch(
    new RegExp(`^"total",.*"${service}",.*"asks",4,0\r$`, "m"),
  );

  await page.setViewportSize({ width: 360, height: 740 });
  await page.emulateMedia({ colorScheme: "dark", reducedMotion: "reduce" });
  await expect(() => expectAccessible(page)).toPass();

  await page.getByRole("combobox", { name: "Period" }).selectOption("Other dates");
  await page.getByLabel("First day").fill("2020-03-01");
  await page.getByLabel("Last day").fill("2020-03-09");
  await expect(page.getByText(/^Mar 1\s–\s9, 2020, against Feb 21\s–\s29, 2020/)).toBeVisible();
  await expect(page.getByText("No actions in this period")).toBeVisible();
  await expect(page.locator("main")).not.toContainText("NaN");
});
