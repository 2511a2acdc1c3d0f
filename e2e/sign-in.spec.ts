import { caller } from "@/test/support/caller";
import { expect, expectAccessible, PASSWORD, signIn, startConsole, test } from "./support/console";

async function addPerson(sayso, name, role = "reviewer") {
  return sayso.admin.ok("/users", { email: `${name}@example.com`, role, password: PASSWORD });
}

async function tryPassword(page, email, password) {
  await page.getByLabel("Email").fill(email);
  await page.getByLabel("Password").fill(password);
  const answered = page.waitForResponse(/callback\/credentials/);
  await page.getByRole("button", { name: "Sign in", exact: true }).click();
  await answered;
}

test("the printed link creates the first admin, and then stops working", async ({ page }) => {
  const sayso = await startConsole({ people: [] });
  const [link] = await sayso.printed(/http\S+setup\?token=\S+(?=\s)/);
  await page.goto(sayso.url);
  await expect(page.getByText("There is no admin yet")).toBeVisible();
  await page.goto(link);
  await expectAccessible(page);
  await page.getByLabel("Email").fill("First@Example.com");
  await page.getByLabel("Password").fill(PASSWORD);
  await page.getByRole("button", { name: "Create admin" }).click();
  await expect(page).toHaveURL(/\/inbox/);
  await expect(page.getByText("first@example.com")).toBeVisible();
  await page.goto(link);
  await expect(page).toHaveURL(/\/sign-in/);
  await sayso.close();
});

test("a link survives signing in, but never leads to another site", async ({ page, sayso }) => {
  await page.goto(`${sayso.url}/account`);
  await expect(page).toHaveURL(/sign-in\?next=%2Faccount/);
  await expectAccessible(page);
  await tryPassword(page, "reviewer@example.com", PASSWORD);
  await expect(page.getByRole("heading", { name: "Account" })).toBeVisible();
  await signIn(page, sayso, "reviewer", "//localhost:1/elsewhere");
  expect(new URL(page.url()).origin).toBe(sayso.url);
});

test("guessing is throttled, for that account only", async ({ page, sayso }) => {
  const { email } = await addPerson(sayso, "guessed");
  await page.goto(`${sayso.url}/sign-in`);
  for (let n = 0; n < 10; n++) await tryPassword(page, email, `guess ${n}`);
  await expect(page.getByText("do not match")).toBeVisible();
  await tryPassword(page, email, PASSWORD);
  await expect(page.getByText("Too many tries")).toBeVisible();
  await signIn(page, sayso, "reviewer");
});

test("a new password, or signing out, ends the sessions from before", async ({ page, context, sayso }) => {
  const { email } = await addPerson(sayso, "careful");
  const copyOfSession = async () => {
    const cookie = (await context.cookies()).map(({ name, value }) => `${name}=${value}`).join("; ");
    return async () => (await caller(sayso.url).get("/me", undefined, { cookie })).status;
  };
  await signIn(page, sayso, email, "/account");
  await expectAccessible(page);
  const first = await copyOfSession();
  expect(await first()).toBe(200);
  for (const [current, shown] of [
    ["wrong", "not your password"],
    [PASSWORD, "has been changed"],
  ]) {
    await page.getByLabel("Current password").fill(current);
    await page.getByLabel("New password").fill("another long one");
    await page.getByRole("button", { name: "Change password" }).click();
    await expect(page.getByText(shown)).toBeVisible();
  }
  const second = await copyOfSession();
  expect([await first(), await second()]).toEqual([401, 200]);
  await page.getByRole("button", { name: "Sign out" }).click();
  await expect(page).toHaveURL(/sign-in/);
  expect(await second()).toBe(401);
});

test("another site's page decides nothing, and an injected script does not run", async ({ page, sayso }) => {
  const ask = await sayso.agent.submit({ task: "[ask]", service: "origins" });
  await signIn(page, sayso, "reviewer", "/account");
  const decide = async (origin) =>
    (
      await page.request.post(`${sayso.url}/api/v1/actions/${ask.id}/decision`, {
        data: { decision: "approve" },
        headers: { origin },
      })
    ).status();
  expect([await decide("http://127.0.0.1:1"), await decide("null"), await decide(sayso.url)]).toEqual([403, 403, 200]);

  const blocked = await page.evaluate(
    () =>
      new Promise((resolve) => {
        document.addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
        document.body.insertAdjacentHTML("beforeend", '<img src="/none" onerror="document.title = `ran`">');
      }),
  );
  expect([blocked, await page.title()]).toEqual(["script-src-attr", expect.not.stringContaining("ran")]);
});
