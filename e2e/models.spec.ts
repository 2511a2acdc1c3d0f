import { expect, expectAccessible, signIn, test } from "./support/console";

test("an admin compares a fitted model, activates it and rolls back", async ({ page, sayso }) => {
  const report = {
    trained: 90,
    approved: 22,
    withheld: 8,
    before: { needlessAsks: 21, missed: 0 },
    after: { needlessAsks: 4, missed: 1 },
  };
  await sayso.admin.ok("/models", { id: "site-1a2b3c4d", base: "scripted", heads: "{}", report });
  const isActive = async () => (await sayso.admin.get("/models")).body.items[0].active;
  await signIn(page, sayso, "admin", "/models");
  await expect(page.getByRole("row", { name: /Approved, but would ask/ })).toContainText("21 of 224 of 22Better");
  await expect(page.getByRole("row", { name: /Not approved/ })).toContainText("Worse");
  await expectAccessible(page);

  await page.getByRole("button", { name: "Activate" }).click();
  await expect.poll(isActive).toBe(true);
  await page.getByRole("button", { name: "Roll back" }).click();
  await expect.poll(isActive).toBe(false);
});
