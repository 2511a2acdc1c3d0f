import { readFileSync } from "node:fs";
import { newPersona } from "@/test/memory/support";
import { expect, expectAccessible, test } from "./support/console";
import { visit } from "./support/visit";

test("an admin adds, tries, edits and revokes a rule, and sees what it allowed", async ({ page, sayso }) => {
  const persona = newPersona(sayso);
  await persona.settle("approve", "refund", { amount: 20 });
  await visit(page, sayso, "admin", "/personas");
  await expect(page.getByRole("link", { name: persona.name })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("link", { name: persona.name }).click();

  const dialog = page.getByRole("dialog");
  await page.getByRole("button", { name: "Add rule" }).click();
  await dialog.getByLabel("Service").fill("billing");
  await dialog.getByLabel("Tool").fill("refund");
  await dialog.getByRole("button", { name: "Add argument" }).click();
  await dialog.getByLabel("Argument 1", { exact: true }).fill("amount");
  await dialog.getByLabel("Bound 1").selectOption("is at most");
  await dialog.getByLabel("Value 1").fill("50");
  await expect(dialog.getByText("Would have spared 1 Ask, and let through none that was denied.")).toBeVisible();
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Save" }).click();
  await expect(dialog).toBeHidden();
  expect(await persona.route("refund", { amount: 45 })).toBe("execute");

  const trying = page.getByRole("form", { name: "Try an action" });
  await trying.getByLabel("Service").fill("billing");
  await trying.getByLabel("Tool").fill("refund");
  await trying.getByLabel("Arguments").fill('{"amount": 70}');
  await trying.getByRole("button").click();
  await expect(page.getByText("amount is 70, over 50")).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("list", { name: "Memory items" }).getByRole("button").click();
  await expect(dialog.getByRole("link", { name: "refund with amount 45" })).toBeVisible();
  await dialog.getByRole("button", { name: "Edit" }).click();
  await dialog.getByLabel("Value 1").fill("80");
  await dialog.getByRole("button", { name: "Save" }).click();
  await expect(page.getByText("A rule allows it.")).toBeAttached();

  await dialog.getByRole("button", { name: "Revoke" }).click();
  await dialog.getByRole("button", { name: "Revoke it" }).click();
  await expect(dialog.getByText("by admin@example.com")).toBeVisible();
  await expect(dialog.getByText("It allowed 1 action")).toBeVisible();
  expect(await persona.route("refund", { amount: 45 })).toBe("ask");
});

test("on a phone: a suggestion, a conflict, a note, a preset, and a file for another persona", async ({
  page,
  sayso,
}) => {
  const [persona, other] = [newPersona(sayso), newPersona(sayso)];
  for (const amount of [10, 20, 30]) await persona.settle("approve", "refund", { amount });
  await persona.addRule("ask", "refund", [{ arg: "amount", kind: "atLeast", value: 25 }]);
  await page.setViewportSize({ width: 360, height: 740 });
  await page.emulateMedia({ colorScheme: "dark" });
  await visit(page, sayso, "admin", persona.at);
  await page.getByRole("button", { name: "Save rule" }).click();
  await page.getByText("1 conflict").click();
  await expect(page.getByText("Where both match, the ask rule wins.")).toBeVisible();

  const dialog = page.getByRole("dialog");
  const note = "<b>Ask</b> me before any refund.";
  await page.getByRole("button", { name: "notes" }).click();
  await page.getByRole("button", { name: "Add note" }).click();
  await dialog.getByLabel("Note").fill(note);
  await dialog.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("button", { name: note })).toBeVisible();
  await page.getByRole("radio", { name: "cautious" }).click();
  await expect.poll(async () => (await sayso.admin.get(persona.at)).body.preset).toBe("cautious");
  await expectAccessible(page);

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Export" }).click(),
  ]);
  const file = (buffer) => ({ name: "persona.json", mimeType: "application/json", buffer });
  await page.goto(sayso.url + other.at);
  await page.getByRole("button", { name: "Import" }).click();
  await dialog.getByLabel("An exported persona").setInputFiles(file(Buffer.from('{"items": [\n{"kind"}]}')));
  await expect(dialog.getByRole("alert")).toContainText("line 2");
  const asPowerShellSaves = Buffer.from(`\uFEFF${readFileSync(await download.path(), "utf8")}`, "utf16le");
  await dialog.getByLabel("An exported persona").setInputFiles(file(asPowerShellSaves));
  await expect(
    dialog.getByText("It holds 2 rules (1 to allow) and 1 note, and sets the cautious preset."),
  ).toBeVisible();
  await dialog.getByRole("button", { name: "Import" }).click();
  await expect(page.getByText("Added 3 items.")).toBeVisible();

  await page.getByRole("button", { name: "Allow refund on billing" }).click();
  await dialog.getByRole("button", { name: "Expire now" }).click();
  await expect(dialog.getByText(/^expired/)).toBeVisible();
  await expectAccessible(page);
  expect(await other.route("refund", { amount: 5 })).toBe("ask");
});
