import { execSync } from "node:child_process";
import { expect, expectAccessible, signIn, startConsole, test } from "./support/console";
import { queueOf } from "./support/inbox";
import { visit } from "./support/visit";

test("arrivals and decisions elsewhere move no row, and lose no draft", async ({ page, sayso }) => {
  const { card, rows, button, ask, open } = queueOf(page, sayso);
  const asks = [await ask({ amount: 1 }), await ask({ amount: 2 }), await ask({ amount: 3 })];
  await open(asks[2]);
  await button("Deny").click();
  await card.getByRole("textbox").fill("Half a thought");
  const third = rows.filter({ hasText: "Refund 3.00" });
  const place = await third.boundingBox();

  await sayso.agent.submit({ task: "[ask]" });
  await ask({ amount: 4 });
  await sayso.admin.decide(asks[0], "approve");
  await sayso.admin.ok(`/actions/${asks[2].id}/presence`);
  await expect(rows).toHaveText([/Approved by admin/, /Refund 2/, /Refund 3/, /Refund 4/]);
  await expect(card).toContainText("adminis looking too");
  expect(await third.boundingBox()).toEqual(place);
  await expect(card.getByRole("textbox")).toHaveValue("Half a thought");

  await sayso.admin.decide(asks[2], "approve");
  await expect(card.getByRole("alert")).toContainText("your decision was not saved");
  await button("Clear 2 done").click();
  await expect(rows).toHaveText([/Refund 2/, /Refund 4/]);
});

test("of five equal Asks one is approved, and a bulk denial takes only those selected", async ({ page, sayso }) => {
  const { rows, button, ask, open, read } = queueOf(page, sayso);
  const asks = [];
  for (let count = 0; count < 5; count++) asks.push(await ask({ amount: 60 }));
  await open(asks[2]);
  await button("Approve").click();
  await button("Confirm approval").click();
  await expect(page).toHaveURL(new RegExp(asks[3].id));
  await page.keyboard.press("x");
  await rows.first().getByRole("checkbox").check();
  await button("Deny selected").click();
  await page.getByLabel("Tell the agents why").fill("One is enough");
  await button("Deny 2 Asks").click();
  await expect(page.getByText("Denied 2 Asks.")).toBeVisible();
  const after = await Promise.all(asks.map(read));
  expect(after.map(({ status }) => status)).toEqual(["denied", "pending", "approved", "denied", "pending"]);
  expect(after[0].decision.note).toBe("One is enough");
});

test("a long inbox draws and fetches only the rows in view, and misses no quick key", async ({ page, sayso }) => {
  const { heading, rows, ask, open } = queueOf(page, sayso);
  for (let amount = 1; amount <= 80; amount++) await ask({ amount });
  const fetched = [];
  page.on("request", (request) => fetched.push(...(request.url().match(/(?<=summaries.*)act_\w+/g) ?? [])));
  await open();
  await expect(rows.first()).toContainText("Refund 1.00");
  expect(await rows.count()).toBeLessThan(30);
  expect(new Set(fetched).size).toBeLessThan(30);
  await rows.first().hover();
  await page.mouse.wheel(0, 10_000);
  await expect(rows.last()).toContainText("Refund 80.00");

  await expect(heading).toHaveText("Refund 1.00");
  await page.keyboard.type("jjjjjk");
  await expect(heading).toHaveText("Refund 5.00");
});

test("with the stream cut the inbox says so, fails a decision plainly, and catches up", async ({ page, sayso }) => {
  const { card, rows, button, ask, open, read } = queueOf(page, sayso);
  const [first, second] = [await ask({ amount: 1 }), await ask({ amount: 2 })];
  await page.route(/\/api\/v1\/(events|.*decision)$/, (route) => route.abort());
  await open(second);
  await expect(page.getByText(/^Offline/)).toBeVisible();
  await button("Approve").click();
  await button("Confirm approval").click();
  await expect(card.getByRole("alert")).toHaveText("Sayso cannot be reached.");

  await sayso.admin.decide(first, "deny");
  await ask({ amount: 3 });
  await expect(rows).toHaveText([/Denied by admin/, /Refund 2/, /Refund 3/]);
  await page.unrouteAll();
  await expect(page.getByText(/^Offline/)).toBeHidden();
  expect((await read(second)).status).toBe("pending");
});

test("a reviewer in another window is notified, without secrets", async ({ page, context, sayso }) => {
  const { rows, button, ask, open } = queueOf(page, sayso);
  await context.grantPermissions(["notifications"]);
  await page.addInitScript(() => {
    window.shown = [];
    window.Notification = new Proxy(Notification, { construct: (_, [title]) => ({ at: window.shown.push(title) }) });
    document.hasFocus = () => false;
  });
  await ask({ amount: 1 });
  await open();
  await button("Notify me of new Asks").click();
  await expect(button("Notify me of new Asks")).toHaveAttribute("aria-pressed", "true");
  await ask({ command: "deploy --token hunter22" }, { tool: "shell" });
  await expect(rows).toHaveCount(2);
  await expect.poll(() => page.evaluate(() => window.shown)).toEqual(["Shell: deploy --token [secret]"]);
});

test("history keeps its filters in its address, and shows flags and shadow routes", async ({ page, sayso }) => {
  const { service, card, button, ask } = queueOf(page, sayso);
  const rows = page.getByRole("list", { name: "Actions" }).getByRole("listitem");
  const refused = await ask({ amount: 1 }, { task: "[refuse]" });
  await sayso.agent.ok(`/actions/${refused.id}/outcome`, { ok: true, args: { amount: 9 } });
  await sayso.admin.patch(`/services/${service}`, { mode: "shadow" });
  await ask({ amount: 2 });
  await visit(page, sayso, "manager", `/history?service=${service}`);
  await expect(rows).toHaveText([/Executed.*Shadow: would ask/, /Refused.*without a grant.*other arguments/]);

  await ask({ amount: 3 }, { task: "" });
  await button("Show newer actions").click();
  await expect(rows).toHaveCount(3);
  await button("Filter").click();
  await page.getByLabel("Shadow route").selectOption("Ask");
  await expectAccessible(page);
  await button("Apply").click();
  await expect(page).toHaveURL(`${sayso.url}/history?service=${service}&wouldRoute=ask`);
  await expect(rows).toHaveText([/Refund 2/]);
  await page.getByRole("button", { name: /Remove the filter Shadow route/ }).click();
  await button("Flagged").click();
  await page.reload();
  await rows.getByRole("link").click();
  await expect(card).toContainText("Ran without a grant");
  await expect(card).toContainText("The guard rates Refuse most likely");
});

test("an empty inbox makes a key, its curl command brings an Ask, and the counts follow", async ({ page }) => {
  const sayso = await startConsole({ people: ["admin"] });
  try {
    const { heading, button } = queueOf(page, sayso);
    await signIn(page, sayso, "admin", "/inbox");
    await button("Create key").click();
    await expect(page.getByText("shown only once")).toBeVisible();
    await expectAccessible(page);
    const [settings, curl] = await page.locator("pre").allTextContents();
    execSync(`${settings}\n${curl}`, { stdio: "ignore", env: { PATH: process.env.PATH } });

    await expect(heading).toHaveText("Refund 60.00 for order 1009");
    await expect(page).toHaveTitle("(1) Inbox · Sayso");
    await page.getByRole("link", { name: "History" }).click();
    await expect(page).toHaveTitle("(1) History · Sayso");
    await page.getByRole("link", { name: "Inbox 1 waiting" }).click();
    await button("Deny").click();
    await button("Confirm denial").click();
    await expect(page).toHaveTitle("Inbox · Sayso");
    await button("Clear 1 done").click();
    await expect(page.getByText("Nothing is waiting", { exact: true })).toBeVisible();
  } finally {
    await sayso.close();
  }
});
