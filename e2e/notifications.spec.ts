import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { Webhook } from "standardwebhooks";
import { listen } from "@/lib/guard/transport";
import { BOT_TOKEN, SIGNING_SECRET, startSlack } from "@/test/notifications/slack-stand-in";
import { SMTP_PASSWORD, startSmtp } from "@/test/notifications/smtp";
import { freePort } from "@/test/support/free-port";
import { expect, expectAccessible, signIn, startConsole, test } from "./support/console";

const folder = mkdtempSync(join(tmpdir(), "sayso-tls-"));
const [key, cert] = [join(folder, "key.pem"), join(folder, "cert.pem")];
let hasCertificate;
let slack;
let sayso;
// A console of its own, whose Slack is the stand-in, and which trusts one more certificate.
test.beforeAll(async () => {
  test.setTimeout(180_000);
  slack = await startSlack();
  const request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1".split(" ");
  hasCertificate = spawnSync("openssl", [...request, "-keyout", key, "-out", cert]).status === 0;
  const env = { SAYSO_SLACK_API_URL: slack.url, NODE_EXTRA_CA_CERTS: cert };
  sayso = await startConsole({ people: ["admin", "reviewer"], env });
});
test.afterAll(async () => {
  await sayso.close();
  slack.close();
  rmSync(folder, { recursive: true });
});

async function startAdding(page, kind, fields) {
  await page.getByRole("button", { name: "Add a destination" }).click();
  await page.getByLabel("Kind").selectOption(kind);
  if (kind === "slack") await page.getByLabel("Buttons").selectOption("callback");
  for (const [label, value] of Object.entries(fields)) await page.getByLabel(label, { exact: true }).fill(value);
}
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const deliveriesIn = (page) => page.getByRole("list", { name: "Deliveries" }).getByRole("listitem");
const rowOf = (page, name) => page.getByRole("listitem").filter({ has: page.getByRole("heading", { name }) });

test("an admin adds Slack, sees why it fails, mends it and links a reviewer, who approves from there", async ({
  page,
}) => {
  await signIn(page, sayso, "admin", "/notifications");
  await expect(page.getByText("No destinations yet")).toBeVisible();
  await startAdding(page, "slack", {
    Name: "Billing team",
    Channel: "#elsewhere",
    "Bot token": BOT_TOKEN,
    "Signing secret": SIGNING_SECRET,
    "Limit to services": "billing",
  });
  await expect(page.getByRole("dialog")).toContainText(`${sayso.url}/api/v1/slack/interactions`);
  await expectAccessible(page);
  await press(page, "Add destination");
  await expect(rowOf(page, "Billing team")).toContainText("Not tried yet");

  const action = await sayso.agent.submit({ task: "[ask]" });
  await expect(rowOf(page, "Billing team")).toContainText("invite the app");
  await press(page, "Edit: Billing team");
  await expect(page.getByLabel("Bot token")).toHaveValue("");
  await page.getByLabel("Channel", { exact: true }).fill("C0BILLING");
  await press(page, "Save");
  await press(page, "Send again: New Ask to Billing team");
  await expect(rowOf(page, "Billing team")).toContainText("Working");

  await press(page, "Link: reviewer@example.com");
  await page.getByLabel("Slack member ID").fill("U024BE7LH");
  await press(page, "Save");
  await expect(page.getByRole("row", { name: /reviewer@example.com/ })).toContainText("U024BE7LH");
  await slack.click(sayso.url, slack.in("C0BILLING")[0], "approve", "U024BE7LH");
  await expect(deliveriesIn(page).filter({ hasText: "Closing message" })).toContainText("Sent");
  expect((await sayso.agent.get(`/actions/${action.id}`)).body.decision.by).toBe("reviewer@example.com");
});

test("a webhook is signed with the secret that was shown, and failures are easy to find", async ({ page }) => {
  const requests = [];
  const receiver = createServer(async (request, response) => {
    requests.push([await text(request), request.headers]);
    response.end();
  });
  const address = await listen(receiver, 0, "127.0.0.1");
  await signIn(page, sayso, "admin", "/notifications");
  await startAdding(page, "webhook", { Name: "Pager", Address: `${address}/hidden-path` });
  const secret = await page.getByText(/^whsec_/).textContent();
  await page.getByLabel("When to tell it").selectOption("escalate");
  await press(page, "Add destination");
  await press(page, "Send a test: Pager");
  await expect(rowOf(page, "Pager")).toContainText(/Working.*second group, after 30 min/);
  expect(new Webhook(secret).verify(...requests[0]).type).toBe("test");
  await expect(page.getByText("hidden-path")).toHaveCount(0);
  receiver.close().closeAllConnections();

  const smtp = { "SMTP server": "127.0.0.1", Port: String(await freePort()) };
  await startAdding(page, "mail", { Name: "On call", To: "nobody", From: "sayso@example.com", ...smtp });
  await press(page, "Add destination");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("must be one plain e-mail address");
  await page.getByLabel("To", { exact: true }).fill("ana@example.com, bo@example.com");
  await press(page, "Add destination");
  await press(page, "Send a test: On call");
  await expect(rowOf(page, "On call")).toContainText("cannot be reached (ECONNREFUSED)");
  for (const [colorScheme, width] of [
    ["dark", 320],
    ["light", 1280],
  ]) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.setViewportSize({ width, height: 800 });
    await expectAccessible(page);
  }
  await page.getByLabel("Problems only").check();
  await expect(deliveriesIn(page)).toHaveCount(1);

  await press(page, "Switch off: Pager");
  await expect(rowOf(page, "Pager").getByText("Off", { exact: true })).toBeVisible();
  await press(page, "Delete: On call");
  await press(page, "Delete destination");
  await expect(page.getByText("No problems.")).toBeVisible();
});

test("mail goes through STARTTLS and TLS to a server whose certificate is trusted", async () => {
  test.skip(!hasCertificate && !process.env.CI, "openssl is not installed");
  for (const security of ["starttls", "tls"]) {
    const tls = { key: readFileSync(key), cert: readFileSync(cert), secure: security === "tls" };
    const smtp = await startSmtp({ ...tls, allowInsecureAuth: false });
    const account = { user: "sayso", password: SMTP_PASSWORD, from: "sayso@example.com", to: ["ana@example.com"] };
    const target = { kind: "mail", host: "127.0.0.1", port: smtp.port, security, ...account };
    const { id } = await sayso.admin.ok("/destinations", { name: security, target });
    expect(await sayso.admin.ok(`/destinations/${id}/test`)).toMatchObject({ state: "sent", error: null });
    expect(smtp.mails).toMatchObject([{ subject: "A test from Sayso" }]);
    smtp.close();
  }
});
