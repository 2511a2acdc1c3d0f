import { caller, unique } from "@/test/support/caller";
import { expect, expectAccessible, PASSWORD, signIn, test } from "./support/console";
import { visit } from "./support/visit";

const submitAt = (sayso, service, q, order = 1) =>
  sayso.agent.submit({ service, task: `[q=${q}]`, action: { tool: "get_order", args: { order } } });
const button = (scope, name) => scope.getByRole("button", { name, exact: true });
const figure = (page, name) => page.locator("dt", { hasText: name }).locator("+ dd");

test("an admin tries a service in shadow, moves τ by keyboard, sets a budget, pauses and rolls back", async ({
  page,
  sayso,
}) => {
  const service = unique("eu/shop 50%");
  await visit(page, sayso, "admin", "/services");
  await button(page, "Add a service").click();
  await page.getByLabel("Name").fill(service.toUpperCase());
  await page.getByLabel("Start in shadow mode").check();
  await button(page, "Add service").click();
  await expect(page.getByText("there is nothing to replay")).toBeVisible();
  await expect(page.getByText("59 more spot checks")).toBeVisible();
  await expect(page.locator("main")).not.toContainText("NaN");

  expect(await submitAt(sayso, service, 0.3)).toMatchObject({ route: "execute", wouldRoute: "ask" });
  await submitAt(sayso, service, 0.695, 4242);
  await page.getByLabel("Mode").selectOption("enforce");
  await page.getByLabel("Enforce limits").check();
  await page.getByLabel("Limit for a run").fill("250.5");
  await page.getByLabel("Spot-check rate").fill("7");
  await button(page, "Save settings").click();
  await expect(page.getByText("Only 2 actions so far")).toBeVisible();
  const saved = async () => (await sayso.admin.get(`/services/${encodeURIComponent(service)}`)).body;
  expect(await saved()).toMatchObject({ mode: "enforce", budget: { run: 250.5, day: 10_000 }, spotCheckRate: 0.07 });

  await page.getByRole("slider").press("ArrowRight");
  await expect(figure(page, "Would flip")).toHaveText("0");
  await page.getByRole("slider").press("ArrowRight");
  await expect(figure(page, "Would flip")).toHaveText("1");
  await expect(page.getByRole("row", { name: /4242/ })).toContainText("Would ask");
  await expectAccessible(page);
  expect((await submitAt(sayso, service, 0.695)).route).toBe("execute");
  await button(page, "Save τ").click();
  await expect(page.getByRole("list", { name: "Versions" })).toContainText("τ: the model's → 0.70");
  expect((await submitAt(sayso, service, 0.695)).route).toBe("ask");

  await button(page, "Pause service").click();
  await expect(page.getByText("Every new action is refused")).toBeVisible();
  expect((await submitAt(sayso, service, 0.99)).route).toBe("refuse");
  await button(page, "Roll back to version 3").click();
  await button(page.getByRole("dialog"), "Roll back").click();
  await expect(page.getByRole("slider")).toHaveValue("0.68");
  expect((await saved()).mode).toBe("paused");
  await button(page, "Resume enforcing").click();
  await expect(button(page, "Pause service")).toBeEnabled();
  expect((await submitAt(sayso, service, 0.695)).route).toBe("execute");

  await page.setViewportSize({ width: 360, height: 740 });
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(async () => expectAccessible(page)).toPass();
  await page.goto(`${sayso.url}/services`);
  await expect(page.getByRole("row", { name: service })).toContainText("250.50 a run");
  await expectAccessible(page);
});

test("blind labels warn of misses and certify a τ, which ends the warning", async ({ page, sayso }) => {
  const service = unique("checked");
  await sayso.admin.patch(`/services/${service}`, { spotCheckRate: 1, targetUar: 0.3, tau: 0.2 });
  for (let n = 0; n < 8; n++) {
    const { id } = await submitAt(sayso, service, 0.405);
    await sayso.reviewer.put(`/spot-checks/${id}`, { label: "ask" });
  }
  await submitAt(sayso, service, 0.105, 111);
  await submitAt(sayso, service, 0.95, 222);

  await visit(page, sayso, "admin", `/services/${service}`);
  await expect(page.getByText("Misses are over your target of 30%")).toBeVisible();
  await expect(page.getByText("1 more spot check")).toBeVisible();
  await page.getByRole("link", { name: "Label spot checks" }).click();
  const card = page.getByRole("article", { name: "Spot check" });
  await expect(card.getByRole("heading", { level: 2 })).toContainText("222");
  await expectAccessible(page);
  await button(page, "Skip for now").click();
  await expect(card.getByRole("heading", { level: 2 })).toBeFocused();
  await expect(card.getByRole("heading", { level: 2 })).toContainText("111");
  await page.keyboard.press("1");
  await button(page, "Change").click();
  await button(page, "Needed a person").click();
  await button(page, "Start again").click();
  await button(page, "Could run unasked").click();
  await expect(page.getByText("Nothing to check")).toBeVisible();

  await page.goBack();
  await button(page, "Certified 0.41").click();
  await expect(figure(page, "Missed Asks")).toHaveText("0 of 9");
  await button(page, "Save τ").click();
  await expect(page.getByText("The τ in force is covered")).toBeVisible();
  await expect(page.getByText("Misses are over your target")).toBeHidden();
});

test("an admin adds a person, whose session a new role ends", async ({ page, browser, sayso }) => {
  const email = `${unique("person")}@example.com`;
  const dialog = page.getByRole("dialog");
  await visit(page, sayso, "admin", "/people");
  await button(page, "Add a person").click();
  await dialog.getByLabel("Email").fill(email);
  await dialog.getByLabel("Password").fill(PASSWORD);
  await dialog.getByLabel("Limit to services").fill("Mail\n\nbilling");
  await expectAccessible(page);
  await button(page, "Add person").click();
  await expect(page.getByRole("row", { name: email })).toContainText("mail, billing");
  await expectAccessible(page);

  const theirs = await browser.newPage();
  const status = async () => (await theirs.request.get(`${sayso.url}/api/v1/me`)).status();
  await signIn(theirs, sayso, email, "/spot-checks");
  expect(await status()).toBe(200);
  await button(page, `Edit: ${email}`).click();
  await dialog.getByLabel("Role").selectOption("manager");
  await button(dialog, "Save").click();
  await expect(page.getByRole("row", { name: email })).toContainText("Manager");
  expect(await status()).toBe(401);

  await button(page, `Disable: ${email}`).click();
  await button(dialog, "Disable").click();
  await expect(page.getByRole("row", { name: email })).toContainText("Disabled");
  await theirs.close();
});

test("an admin creates a limited key, rotates it with a grace period, and revokes it", async ({ page, sayso }) => {
  const name = unique("bot");
  const dialog = page.getByRole("dialog");
  const statusOf = async (key) => (await caller(sayso.url, key).get("/me")).status;
  const copyKey = async () => {
    const key = await dialog.locator("pre").innerText();
    await button(dialog, "Done").click();
    await expect(page.locator("body")).not.toContainText(key);
    return key;
  };
  await visit(page, sayso, "admin", "/keys");
  await button(page, "Create a key").click();
  await dialog.getByLabel("Name").fill(name);
  await dialog.getByLabel("Limit to services").fill("mail");
  await button(dialog, "Create key").click();
  const first = await copyKey();
  await expect(caller(sayso.url, first).submit({ service: "billing" })).rejects.toThrow("403");

  await button(page, `Rotate: ${name}`).click();
  await dialog.getByLabel("The old secret stops working").selectOption("In 1 hour");
  await button(dialog, "Rotate key").click();
  const second = await copyKey();
  expect([await statusOf(first), await statusOf(second)]).toEqual([200, 200]);
  await expectAccessible(page);

  await button(page, `Revoke: ${name}`).click();
  await button(dialog, "Revoke key").click();
  await expect(page.getByRole("row", { name })).toContainText("Revoked");
  expect([await statusOf(first), await statusOf(second)]).toEqual([401, 401]);
});
