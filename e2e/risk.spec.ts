import { expect, expectAccessible, test } from "./support/console";
import { visit } from "./support/visit";

/** A run of five refunds at 24 each against a limit of 100, so the last one asks. */
async function runDry(sayso, service) {
  await sayso.admin.put(`/services/${service}/pack`, { pack: "payments" });
  await sayso.admin.patch(`/services/${service}`, { budget: { run: 100 } });
  const submit = (tool, args) =>
    sayso.agent.submit({
      service,
      run: `${service}-4412`,
      task: "Refund the duplicate charges.",
      action: { tool, args },
      attempt: "a",
    });
  const invoice = await submit("create_invoice", { amount: 0 });
  await sayso.agent.ok(`/actions/${invoice.id}/outcome`, { ok: true, observation: { id: "in_7" } });
  let last;
  for (const order of [1, 2, 3, 4, 5]) last = await submit("refund", { order, amount: 60 });
  return { ask: last, refund: () => submit("refund", { order: 6, amount: 60 }) };
}

async function expectAccessibleEverywhere(page) {
  await expectAccessible(page);
  await page.emulateMedia({ colorScheme: "dark", reducedMotion: "reduce" });
  await page.setViewportSize({ width: 360, height: 740 });
  await expect(() => expectAccessible(page)).toPass({ timeout: 20_000 });
  await page.setViewportSize({ width: 1280, height: 720 });
}

test("a reviewer follows a run's budget, confirms one action, finds one wrong and tops up", async ({ page, sayso }) => {
  await runDry(sayso, "shop");
  await visit(page, sayso, "reviewer", "/runs");
  await page.getByLabel("Service").selectOption("shop");
  await expect(page.getByRole("list", { name: "Runs" })).toContainText("1 waiting");
  await expectAccessible(page);
  await page.getByRole("link", { name: "Refund the duplicate charges." }).click();

  const left = page.getByRole("meter", { name: "Left in this run" });
  await expect(left).toHaveAttribute("aria-valuenow", "4");
  await page.getByRole("button", { name: "Confirm" }).first().click();
  await expect(left).toHaveAttribute("aria-valuenow", "28");

  await page.getByRole("button", { name: "Top up…" }).click();
  await page.getByLabel("Amount").fill("50");
  await page.getByLabel("Reason").fill("Month end");
  await page.getByRole("button", { name: "Top up", exact: true }).click();
  await expect(left).toHaveAttribute("aria-valuenow", "78");

  await page.getByRole("button", { name: "Wrong…" }).last().click();
  await page.getByLabel("What was wrong?").fill("Not a duplicate");
  await page.getByRole("button", { name: "Mark as wrong" }).click();
  await expect(left).toHaveAttribute("aria-valuenow", "42");
  await expect(page.getByRole("list", { name: "Timeline" })).toContainText("Not a duplicate");
  await expectAccessibleEverywhere(page);

  await page.getByRole("button", { name: "Undo plan" }).click();
  await expect(page.getByRole("list", { name: "Undo steps" })).toContainText(/void_invoice.*in_7/);
});

test("the card of an Ask that the budget caused confirms and refills in one step", async ({ page, sayso }) => {
  const { ask, refund } = await runDry(sayso, "refills");
  await visit(page, sayso, "reviewer", `/inbox/${ask.id}`);
  const panel = page.getByRole("region", { name: "Tail-risk budget" });
  await panel.getByLabel("Select all 4").check();
  await panel.getByRole("button", { name: "Confirm 4 and refill 96.00" }).click();
  await expect(panel.getByRole("meter")).toHaveAttribute("aria-valuenow", "100");
  expect((await refund()).route).toBe("execute");
});

test("an admin confirms a draft, mends an error, tries an action, imports tools and applies a pack", async ({
  page,
  sayso,
}) => {
  const service = "help desk";
  const refund = async () => (await sayso.agent.submit({ service })).route;
  expect(await refund()).toBe("execute");
  await visit(page, sayso, "admin", "/services/help%20desk/ontology");
  const source = page.getByLabel("Ontology source");
  const save = page.getByRole("button", { name: "Save", exact: true });

  await page.getByRole("button", { name: "Confirm draft" }).click();
  await expect(source).toHaveValue(/external_side_effect\(refund/);
  await page.getByRole("button", { name: "Try", exact: true }).click();
  await expect(page.getByRole("region", { name: "Result" })).toContainText(/60\.00.*Cannot be undone/);

  const good = await source.inputValue();
  await source.fill(`oops(x)\n${good}`);
  await expect(page.getByRole("button", { name: /Line 1, column 1: "oops" is not a statement/ })).toBeVisible();
  await expect(save).toBeDisabled();
  await expectAccessibleEverywhere(page);
  await source.fill(good);

  await page.getByRole("button", { name: "Import tools" }).click();
  const buffer = Buffer.from('\uFEFF{"tools": [{"name": "list_tickets"}]}', "utf16le");
  await page.getByLabel("File").setInputFiles({ name: "tools.json", mimeType: "application/json", buffer });
  await page.getByRole("button", { name: "Add drafts" }).click();
  await expect(source).toHaveValue(/read_only\(list_tickets\)/);
  await save.click();
  await expect(page.getByText("Version 2 in force")).toBeVisible();
  expect(await refund()).toBe("ask");

  await source.fill("# mine");
  await sayso.admin.put("/services/help%20desk/ontology", { source: "# theirs" });
  await expect(page.getByRole("button", { name: "Save over theirs" })).toBeVisible();
  await expect(source).toHaveValue("# mine");

  await page.getByRole("button", { name: "Packs" }).click();
  await page.getByRole("radio", { name: /^Payments/ }).check();
  await page.getByRole("button", { name: "Apply pack" }).click();
  await expect(source).toHaveValue(/create_payout/);
  expect(await refund()).toBe("execute");
});
