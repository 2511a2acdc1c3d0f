import { unique } from "@/test/support/caller";
import { expect, expectAccessible } from "./console";
import { visit } from "./visit";

/** A service of the test's own, with the ways to fill and read its part of the inbox. */
export function queueOf(page, sayso) {
  const service = unique("shop");
  const card = page.getByRole("article", { name: "Action" });
  return {
    service,
    card,
    heading: card.getByRole("heading", { level: 2 }),
    args: card.getByRole("region", { name: "Arguments" }),
    rows: page.getByRole("list", { name: "Asks" }).getByRole("listitem"),
    button: (name) => page.getByRole("button", { name, exact: true }),
    ask: (args, { tool = "refund", schema, ...fields } = {}) =>
      sayso.agent.submit({ service, persona: service, task: "[ask]", action: { tool, args, schema }, ...fields }),
    open: (action, who = "reviewer") =>
      visit(page, sayso, who, `/inbox${action ? `/${action.id}` : ""}?service=${service}`),
    read: async ({ id }) => (await sayso.agent.get(`/actions/${id}`)).body,
  };
}

/** Presses Tab until the control has the focus, as somebody without a mouse would. */
export async function tabTo(page, control) {
  await control.waitFor();
  for (let presses = 0; presses < 80; presses++) {
    if (await control.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press("Tab");
  }
  await expect(control).toBeFocused();
}

export async function expectAccessibleInBothSchemes(page) {
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await expectAccessible(page);
  }
}
