import { expect, expectAccessible, PASSWORD, test } from "./support/console";
import { expectAccessibleInBothSchemes, queueOf, tabTo } from "./support/inbox";

const schema = { type: "object", properties: { amount: { type: "number", maximum: 9000 } } };

for (const width of [1280, 360]) {
  test(`a reviewer signs in, decides in each way and searches history by keyboard alone, at ${width} px`, async ({
    page,
    sayso,
  }) => {
    const { keyboard } = page;
    const { service, card, heading, rows, button, ask, read } = queueOf(page, sayso);
    const [toDeny, toEdit, toAnswer, toApprove] = [
      await ask({ amount: 10 }),
      await ask({ amount: 500 }, { schema }),
      await ask({ amount: 30 }),
      await ask({ amount: 4800 }),
    ];
    const press = async (control) => {
      await tabTo(page, control);
      await keyboard.press("Enter");
    };
    const expectOn = async (headline) => {
      await expect(heading).toHaveText(headline);
      await expect(heading).toBeFocused();
    };
    await page.setViewportSize({ width, height: 740 });
    await page.goto(`${sayso.url}/inbox?service=${service}`);
    await tabTo(page, page.getByLabel("Email"));
    await keyboard.type("reviewer@example.com");
    await tabTo(page, page.getByLabel("Password"));
    await keyboard.type(`${PASSWORD}\n`);

    await expect(rows).toHaveCount(4);
    await expect(rows.last()).toContainText("Refund");
    await expectAccessible(page);
    await tabTo(page, rows.first().getByRole("link"));
    await keyboard.press("ArrowDown");
    await keyboard.press("Enter");
    await expectOn("Refund 500.00");
    await expectAccessibleInBothSchemes(page);
    await keyboard.press("k");
    await expectOn("Refund 10.00");

    await keyboard.press("d");
    await keyboard.type("Just a test order");
    await keyboard.press("Control+Enter");
    await expectOn("Refund 500.00");

    await keyboard.press("e");
    await keyboard.press("Control+a");
    await keyboard.type("50000");
    await expect(card.getByLabel("amount", { exact: true })).toHaveAccessibleDescription("amount: must be <= 9000");
    await expect(button("Approve with edits")).toBeDisabled();
    await expectAccessible(page);
    await keyboard.press("Control+a");
    await keyboard.type("50");
    await expect(card.getByLabel(/to approve/)).toBeHidden();
    await keyboard.press("Control+Enter");
    await expectOn("Refund 30.00");

    await keyboard.press("r");
    await keyboard.type("Ask the customer first");
    await keyboard.press("Control+Enter");
    await expectOn("Refund 4,800.00");

    await keyboard.press("a");
    await keyboard.type("480");
    await keyboard.press("Control+Enter");
    await expect(button("Confirm approval")).toBeDisabled();
    await keyboard.type("0");
    await press(button("Confirm approval"));
    await expect(card).toContainText("Approved by reviewer@example.com");
    await expect(heading).toBeFocused();

    expect(await Promise.all([toDeny, toEdit, toAnswer, toApprove].map(read))).toMatchObject([
      { status: "denied", decision: { note: "Just a test order" } },
      { status: "approved", args: { amount: 50 }, decision: { edited: true } },
      { status: "answered", decision: { note: "Ask the customer first" } },
      { status: "approved", args: { amount: 4800 } },
    ]);

    if (width === 360) await press(button("Menu"));
    await press(page.getByRole("link", { name: "History" }));
    const found = page.getByRole("list", { name: "Actions" }).getByRole("link");
    await found.first().waitFor();
    await keyboard.press("/");
    await keyboard.type(`${service} 4800\n`);
    await expect(found).toHaveCount(1);
    await expectAccessibleInBothSchemes(page);
    await press(found);
    await expectOn("Refund 4,800.00");
  });
}

test.describe("on a phone", () => {
  test.use({ viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true });

  test("the choices are large, in view and apart, and taps decide", async ({ page, sayso }) => {
    const { heading, rows, button, ask, open, read } = queueOf(page, sayso);
    const [first, second] = [await ask({ amount: 10 }), await ask({ amount: 20 })];
    await open();
    await rows.getByRole("link", { name: /Refund 10/ }).tap();
    const boxes = [];
    for (const name of ["Deny", "Answer", "Edit", "Approve"]) {
      await expect(button(name)).toBeInViewport({ ratio: 1 });
      boxes.push(await button(name).boundingBox());
    }
    expect(Math.min(...boxes.flatMap(({ width, height }) => [width, height]))).toBeGreaterThanOrEqual(44);
    expect(boxes[3].x - boxes[0].x - boxes[0].width).toBeGreaterThan(88);
    await expectAccessible(page);

    await button("Deny").tap();
    await button("Confirm denial").tap();
    await expect(heading).toHaveText("Refund 20.00");
    await button("Back to the list").tap();
    await expect(rows.first()).toContainText("Denied by reviewer@example.com");
    expect(await Promise.all([first, second].map(read))).toMatchObject([{ status: "denied" }, { status: "pending" }]);
  });
});

test("a held key and a double click decide nothing, and shortcuts can be switched off", async ({ page, sayso }) => {
  const { heading, card, button, ask, open, read } = queueOf(page, sayso);
  const [first, second] = [await ask({ amount: 10 }), await ask({ amount: 20 })];
  await open(first);
  await expect(heading).toBeFocused();
  await page.keyboard.down("a");
  await page.keyboard.down("Control");
  await page.keyboard.down("Enter");
  await expect(heading).toHaveText("Refund 20.00");
  await page.keyboard.up("Control");
  await page.keyboard.down("a");
  await expect(card.getByRole("form")).toHaveCount(0);

  await button("Approve").dblclick();
  await expect(button("Confirm approval")).toBeVisible();
  await page.keyboard.down("Control");
  await page.keyboard.down("Enter");
  for (const key of ["a", "Enter", "Control"]) await page.keyboard.up(key);
  await button("Back").click();

  await page.keyboard.press("?");
  await page.getByLabel("Use single-key shortcuts").uncheck();
  await expectAccessible(page);
  await page.reload();
  await expect(heading).toBeFocused();
  await page.keyboard.press("d");
  await expect(card.getByRole("form")).toHaveCount(0);
  expect(await Promise.all([first, second].map(read))).toMatchObject([{ status: "approved" }, { status: "pending" }]);
});
