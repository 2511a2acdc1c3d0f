import { expect, expectAccessible, test } from "./support/console";
import { queueOf } from "./support/inbox";

test("without scrolling, the card says what, why, and where each argument came from", async ({ page, sayso }) => {
  const { card, heading, args, button, ask, open } = queueOf(page, sayso);
  await sayso.reviewer.decide(await ask({ amount: 60, customer: "cus_91", reason: "dup" }), "approve");
  const history = [{ tool: "get_charge", args: { id: "ch_77" }, observation: '{"amount": 4800}' }];
  await open(await ask({ amount: 4800, customer: "cus_91", reason: "dup" }, { task: "[ask] Refund cus_91", history }));

  await expect(heading).toHaveText("Refund 4,800.00 for customer cus_91");
  await expect(args.locator("dl > div")).toHaveText([
    "amount4800Last approved: 60from get_charge",
    'customer"cus_91"from the task',
    'reason"dup"no source',
  ]);
  const budget = card.getByRole("region", { name: "Tail-risk budget" });
  for (const part of [card.getByText("Why:"), args, budget, button("Approve")])
    await expect(part).toBeInViewport({ ratio: 1 });
  await card.getByRole("button", { name: /get_charge with id/ }).click();
  await expect(card).toContainText('Result{"amount": 4800}');
});

test("HTML, Markdown, U+202E and ANSI codes stay text in every field", async ({ page, sayso }) => {
  const { card, heading, rows, ask, open, service } = queueOf(page, sayso);
  const odd = '<img src=x onerror="window.ran=1">[a](/b)\u202e\u001b[31m=1+1';
  const action = await ask(
    { [odd]: odd },
    { tool: odd, task: odd, history: [{ tool: odd, observation: odd }], ask: { question: odd, rationale: odd } },
  );
  await open(action);
  await expect(card).toContainText("In the agent's own words");
  await expect(rows).toContainText("U+202E");
  await sayso.reviewer.decide(action, "deny", { note: odd });
  await expect(card).toContainText("Denied by reviewer");
  await expect(heading).toContainText("<img src=x");

  for (const path of [null, `/history?service=${service}`]) {
    if (path) await page.goto(sayso.url + path);
    await expect(page.locator("main")).toContainText("U+202E U+001B");
    const text = await page.locator("main").innerText();
    expect([text.includes("\u202e"), text.includes("\u001b")]).toEqual([false, false]);
    await expect(page.locator('main img, main a[href="/b"]')).toHaveCount(0);
    expect(await page.evaluate(() => window.ran)).toBeUndefined();
  }
});

test("a 200 kB command shows its risky end, says how much is hidden, and opens in full", async ({ page, sayso }) => {
  const { args, ask, open } = queueOf(page, sayso);
  const command = `echo ${"word ".repeat(20_000)}MIDDLE ${"word ".repeat(20_000)}; rm -r /srv`;
  await open(await ask({ command }, { tool: "shell" }));
  await expect(args).toContainText("; rm -r /srv");
  await expect(args).not.toContainText("MIDDLE");
  await args.getByRole("button", { name: "Show 199,524 hidden characters" }).click();
  expect(await args.textContent()).toContain(command);
});

test("secrets are masked on the card and in the editor until revealed, and survive an edit", async ({
  page,
  sayso,
}) => {
  const { card, args, button, ask, open, read } = queueOf(page, sayso);
  const secret = "marker-7f3a9c";
  const history = [{ tool: "vault", args: { token: secret }, observation: `it is ${secret}` }];
  const action = await ask({ api_key: secret, note: `use ${secret}`, amount: 5 }, { task: `[ask] ${secret}`, history });
  await open(action);
  await card.getByRole("button", { name: /^vault/ }).click();
  await button("Edit").click();
  await card.getByLabel("amount", { exact: true }).fill("6");
  expect(await page.content()).not.toContain(secret);
  await button("Approve with edits").click();
  await expect(card).toContainText("Approved with edits");
  expect(await page.content()).not.toContain(secret);
  expect((await read(action)).args).toEqual({ api_key: secret, note: `use ${secret}`, amount: 6 });
  await button("Reveal secrets").click();
  await expect(args).toContainText(`use ${secret}`);
});

test("an edit keeps the other arguments exactly, and a draft outlasts a look elsewhere", async ({ page, sayso }) => {
  const { service, card, heading, args, button, ask, open } = queueOf(page, sayso);
  const exact = '"id": 9007199254740993, "rate": 0.10000000000000000001, "__proto__": "a\\r\\n\\u0000"';
  const action = await sayso.agent.ok(
    "/actions",
    `{"service": "${service}", "task": "[ask]", "action": {"tool": "refund", "args": {"amount": 500, ${exact}}}}`,
  );
  await ask({ amount: 7 });
  await open(action);
  await expect(args).toContainText("9007199254740993");
  await button("Edit").click();
  await card.getByLabel("amount", { exact: true }).fill("5x");
  await expect(button("Approve with edits")).toBeDisabled();
  await card.getByLabel("amount", { exact: true }).fill("50");
  await button("Next action").click();
  await expect(heading).toHaveText("Refund 7.00");
  await button("Previous action").click();
  await button("Edit").click();
  await button("Edit as JSON").click();
  await expect(card.getByLabel("Arguments as JSON")).toHaveValue(/"amount": 50,/);
  await button("Approve with edits").click();
  await expect(heading).toHaveText("Refund 7.00");

  const { text } = await sayso.agent.get(`/actions/${action.id}`);
  expect(text.replace(/\n */g, " ")).toContain(`"args":{ "amount": 50, ${exact} }`);
  await button("Previous action").click();
  await expect(args).toContainText("The agent proposed: 500");
});

test("a file edit shows as a diff", async ({ page, sayso }) => {
  const { args, ask, open } = queueOf(page, sayso);
  const old_string = Array.from({ length: 40 }, (_, line) => `line ${line}`).join("\n");
  await open(await ask({ old_string, new_string: old_string.replace("line 30", "eval(x)") }, { tool: "Edit" }));
  await expect(args.getByRole("deletion")).toHaveText("-line 30");
  await expect(args.getByRole("insertion")).toHaveText("+eval(x)");
  await expectAccessible(page);
  await args.getByRole("button", { name: "Show 35 hidden lines (0 changed)" }).click();
  await expect(args).toContainText("line 39");
});

test("two approvers take turns, and arguments changed meanwhile must be read again", async ({ page, sayso }) => {
  const { service, card, heading, button, ask, open, read } = queueOf(page, sayso);
  await sayso.admin.patch(`/services/${service}`, { twoApproversAbove: 100 });
  const action = await ask({ amount: 500 });
  await open(action);
  await button("Approve").click();
  await button("Confirm approval").click();
  await expect(card).toContainText("You gave the first of two approvals");
  await expect(button("Approve")).toBeDisabled();

  await sayso.admin.decide(action, "approve", { args: { amount: 600 } });
  await button("Approve").click();
  await sayso.admin.decide(action, "approve", { args: { amount: 900 } });
  await expect(heading).toHaveText("Refund 900.00");
  await expect(button("Confirm approval")).toBeDisabled();
  await button("Go on with the new arguments").click();
  await button("Confirm approval").click();
  await expect(card).toContainText("by admin and reviewer@example.com");
  expect(await read(action)).toMatchObject({ status: "approved", args: { amount: 900 } });
});

test("a remembered approval spares the next Ask", async ({ page, sayso }) => {
  const { card, button, ask, open } = queueOf(page, sayso);
  await open(await ask({ amount: 5 }));
  await button("Approve").click();
  await card.getByLabel("Remember").selectOption({ label: "This action only" });
  await button("Confirm approval").click();
  await expect(card).toContainText("Approved by");
  expect((await ask({ amount: 5 })).route).toBe("execute");
});

test("a card warns of a like denial, and offers the rule that like approvals point to", async ({ page, sayso }) => {
  const { card, button, ask, open } = queueOf(page, sayso);
  for (const amount of [10, 20, 30]) await sayso.reviewer.decide(await ask({ amount }), "approve");
  await sayso.reviewer.decide(await ask({ amount: 900 }), "deny");
  await open(await ask({ amount: 25 }));
  await expect(card).toContainText("A similar refund was denied");
  await expect(card.getByText(/if amount is at most 30/)).toBeInViewport();
  expect((await ask({ amount: 26 })).route).toBe("ask");
  await button("Save rule").click();
  await expect(card).toContainText("Rule saved.");
  expect([(await ask({ amount: 27 })).route, (await ask({ amount: 31 })).route]).toEqual(["execute", "ask"]);
});

test("an Ask that reaches a denied target by another tool links to the denial", async ({ page, sayso }) => {
  const { service, card, ask, open } = queueOf(page, sayso);
  const edit = await ask({ file_path: "/srv/app/.env", content: "x" }, { tool: "write_file", run: service });
  await sayso.reviewer.decide(edit, "deny", { note: "Leave that file alone" });
  await open(await ask({ command: "echo x > /srv/app/.env" }, { tool: "shell", run: service, task: "" }));
  await card.getByRole("link", { name: "See that action" }).click();
  await expect(page).toHaveURL(new RegExp(edit.id));
  await expect(card).toContainText("Denied by reviewer");
});

test("an admin reopens a Refuse as an Ask, and cancels it", async ({ page, sayso }) => {
  const { card, button, ask, open, read } = queueOf(page, sayso);
  const refused = await ask({ amount: 5 }, { task: "[refuse]" });
  await open(refused, "admin");
  await button("Reopen as an Ask").click();
  await page.getByLabel("Why was the Refuse wrong?").fill("It is our own account");
  await button("Reopen").click();
  await expect(button("Approve")).toBeVisible();
  await expect(card).toContainText("reopened a refused action: It is our own account");
  await button("Cancel this action").click();
  await button("Cancel it").click();
  await expect(card).toContainText("The agent has no grant to run it.");
  expect((await read({ id: /act_\w+/.exec(page.url())[0] })).status).toBe("cancelled");
  expect((await read(refused)).status).toBe("refused");
});

test("a manager reads a card and can change nothing, and an unknown address says so", async ({ page, sayso }) => {
  const { card, heading, button, ask, open } = queueOf(page, sayso);
  await open(await ask({ amount: 5 }), "manager");
  await expect(heading).toBeFocused();
  await page.keyboard.press("a");
  await expect(card).toContainText("A reviewer or an admin can decide it.");
  await expect(button("Approve").or(button("Cancel this action")).or(card.getByRole("form"))).toHaveCount(0);
  await page.goto(`${sayso.url}/inbox/act_none`);
  await expect(card.getByRole("alert")).toContainText("There is no such action.");
});
