import { expect, test } from "vitest";
import { SMTP_PASSWORD, startSmtp } from "./smtp";
import { eventually, MARKER, MARKUP, useNotifications, WITH_SECRET } from "./support";

const world = useNotifications();
const { ask, add, deliveries, drained, age } = world;

/** An SMTP server, and a destination that signs in to it. */
async function addMailbox(target = {}, fields = {}, options = { disabledCommands: ["STARTTLS"] }) {
  const box = world.closeLater(await startSmtp(options));
  const smtp = { host: "127.0.0.1", port: box.port, security: "none" };
  const account = { user: "sayso", password: SMTP_PASSWORD, from: "sayso@example.com", to: ["ana@example.com"] };
  const { id } = await add({ kind: "mail", ...smtp, ...account, ...target }, fields);
  return Object.assign(box, { id, sendTest: () => world.sayso.admin.ok(`/destinations/${id}/test`) });
}

test("an Ask, its reminder and its end make one thread", async () => {
  const to = ["ana@example.com", "bo@example.com"];
  const { mails } = await addMailbox({ to }, { remindAfter: 600 });
  const action = await ask();
  await drained();
  await age();
  await eventually(() => expect(mails).toHaveLength(2));
  await world.sayso.reviewer.decide(action, "deny", { note: "Refunded already." });
  await eventually(() => expect(mails).toHaveLength(3));
  const inReplyTo = mails[0].messageId;
  expect(mails).toMatchObject([
    { subject: "Approval needed · Refund 60.00 for order 1009", recipients: to },
    { subject: "Reminder · Refund 60.00 for order 1009", inReplyTo },
    { subject: "Denied · Refund 60.00 for order 1009", inReplyTo },
  ]);
  for (const words of [`Decide: ${action.url}\n`, "  amount: 60\n", action.question])
    expect(mails[0].text).toContain(words);
  expect(mails[2].text).toContain("Denied by reviewer: Refunded already.");
});

test("text stays text in the subject, the headers and the body, and secrets stay out", async () => {
  const { mails } = await addMailbox();
  const forged = `${MARKUP}\n.\nDecide: http://127.0.0.1/forged`;
  await ask({
    task: forged,
    ask: { question: forged },
    action: { tool: "send", args: { to: MARKUP, [forged]: forged } },
  });
  await ask({ action: { tool: "send", args: { to: "=?utf-8?B?4oCu?=" } } });
  await ask(WITH_SECRET);
  await eventually(() => expect(mails).toHaveLength(3));
  const [{ text, html, bcc, subject, recipients }, encoded] = mails;
  expect([html, bcc, recipients]).toEqual([undefined, undefined, ["ana@example.com"]]);
  expect(text).toContain("<b>x</b> *y* <http://127.0.0.1/|z> =1+1 [U+202E] [U+001B][31m ↵ Bcc:");
  expect(text.match(/^\s*Decide:/gm)).toHaveLength(1);
  expect((subject + text).replaceAll("\n", "")).not.toMatch(/\p{C}/u);
  expect(encoded.subject).toContain("=?utf-8?B?4oCu?=");
  expect(mails[2].text).toContain('password: "[secret]"');
  expect(JSON.stringify(mails)).not.toContain(MARKER);
});

test("a passing refusal is retried, unless the Ask was decided meanwhile", async () => {
  const box = await addMailbox();
  box.busy = true;
  const [waiting, decided] = [await ask(), await ask()];
  await eventually(async () => expect(await deliveries("?problems=true")).toHaveLength(2));
  await world.sayso.reviewer.decide(decided, "approve");
  box.busy = false;
  await age();
  await drained();
  expect(box.mails).toMatchObject([{ text: expect.stringContaining(waiting.url) }]);
  expect(await deliveries("?problems=true")).toMatchObject([
    { state: "skipped", action: { id: decided.id }, error: "The mail server answered: 451 Try later" },
  ]);
});

test("a lasting refusal fails at once, and one bad address keeps the mail from nobody else", async () => {
  await addMailbox({ to: ["gone@example.com"] }, { name: "none" });
  await addMailbox({ to: ["gone@example.com", "ana@example.com"] }, { name: "some" });
  await addMailbox({ password: MARKER }, { name: "wrong" });
  await ask();
  await drained();
  const found = (await deliveries()).map(({ destination, state, error }) => `${destination.name} ${state}: ${error}`);
  expect(found.sort()).toEqual([
    "none failed: The mail server answered: 550 No such user",
    "some sent: The mail server turned away gone@example.com.",
    "wrong failed: The mail server did not accept the user name and password.",
  ]);
});

test.each([
  ["offers no STARTTLS", "starttls", undefined],
  ["has an untrusted certificate after STARTTLS", "starttls", {}],
  ["has an untrusted certificate", "tls", { secure: true }],
])("the password is not sent to a server that %s", async (_what, security, options) => {
  const box = await addMailbox({ security }, {}, options);
  expect(await box.sendTest()).toMatchObject({ state: "failed", error: expect.stringContaining("TLS") });
  expect(box.signIns).toBe(0);
});

test("the stored password does not follow a destination to another server", async () => {
  const box = await addMailbox();
  const change = (target) =>
    world.sayso.admin.patch(`/destinations/${box.id}`, { target: { kind: "mail", ...target } });
  for (const moved of [{ host: "localhost" }, { port: 2525 }, { user: "other" }, { security: "tls" }])
    expect((await change(moved)).body.error.field).toBe("target.password");
  expect((await change({ host: "127.0.0.1", to: ["bo@example.com"] })).status).toBe(200);
  await box.sendTest();
  expect(box.mails).toMatchObject([{ subject: "A test from Sayso", recipients: ["bo@example.com"] }]);
});
