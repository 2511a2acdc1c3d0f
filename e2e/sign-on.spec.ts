import { execFileSync } from "node:child_process";
import { createServer, request } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { expect, test } from "@playwright/test";
import Provider from "oidc-provider";
import { listen } from "@/lib/guard/transport";
import { freePort } from "@/test/support/free-port";
import { startConsole } from "./support/console";

// Sayso runs behind a TLS proxy here, as it would wherever single sign-on is used.
test.use({ ignoreHTTPSErrors: true });

const people = {
  lead: { email: "lead@example.com", groups: ["staff", "support", "platform"] },
  desk: { email: "desk@example.com", groups: ["support"] },
  guest: { email: "guest@example.com", groups: ["staff"] },
  impostor: { email: "admin@example.com", email_verified: false, groups: ["support"] },
};
const servers = [];
let sayso;
let site;

async function startProvider() {
  const server = createServer();
  servers.push(server);
  const issuer = await listen(server, 0, "127.0.0.1");
  const provider = new Provider(issuer, {
    clients: [{ client_id: "sayso", client_secret: "s3cret", redirect_uris: [`${site}/api/auth/callback/oidc`] }],
    claims: { email: ["email", "email_verified"], groups: ["groups"], profile: ["name"] },
    cookies: { keys: ["test"] },
    findAccount: (_context, id) => ({ accountId: id, claims: () => ({ sub: id, ...people[id] }) }),
  });
  server.on("request", provider.callback());
  return issuer;
}

function startProxy(port) {
  const pem = execFileSync("sh", [
    "-c",
    "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout - 2>/dev/null",
  ]);
  const server = createTlsServer({ key: pem, cert: pem }, (incoming, outgoing) => {
    const headers = {
      ...incoming.headers,
      host: new URL(sayso.url).host,
      "x-forwarded-proto": "https",
      "x-forwarded-for": incoming.socket.remoteAddress,
    };
    const relayed = request(sayso.url + incoming.url, { method: incoming.method, headers }, (reply) => {
      outgoing.writeHead(reply.statusCode, reply.headers).flushHeaders();
      reply.pipe(outgoing);
    });
    incoming.pipe(relayed.on("error", () => outgoing.destroy()));
  });
  servers.push(server);
  return listen(server, port, "127.0.0.1");
}

test.beforeAll(async () => {
  const port = await freePort();
  site = `https://localhost:${port}`;
  const env = {
    SAYSO_PUBLIC_URL: site,
    SAYSO_TRUST_PROXY: "true",
    SAYSO_OIDC_ISSUER: await startProvider(),
    SAYSO_OIDC_CLIENT_ID: "sayso",
    SAYSO_OIDC_CLIENT_SECRET: "s3cret",
    SAYSO_OIDC_ADMINS: "platform",
    SAYSO_OIDC_REVIEWERS: "support, billing",
  };
  sayso = await startConsole({ people: ["admin"], env });
  await startProxy(port);
});
test.afterAll(async () => {
  await sayso.close();
  for (const server of servers) server.close().closeAllConnections();
});

async function signOn(browser, login) {
  const page = await (await browser.newContext({ ignoreHTTPSErrors: true })).newPage();
  // The provider's sample pages link to a web font.
  await page.route(
    (url) => !["localhost", "127.0.0.1"].includes(url.hostname),
    (route) => route.abort(),
  );
  await page.goto(`${site}/account`);
  await expect(page.getByRole("button", { name: "Sign in", exact: true })).toBeEnabled();
  await page.getByRole("button", { name: "Continue with single sign-on" }).click();
  await page.getByPlaceholder("Enter any login").fill(login);
  await page.getByPlaceholder("and password").fill("any");
  await page.getByRole("button", { name: "Sign-in" }).click();
  await page.getByRole("button", { name: "Continue" }).click();
  await page.waitForURL(`${site}/**`);
  return page;
}

test("groups give roles, and everything works at the public address", async ({ browser }) => {
  const page = await signOn(browser, "lead");
  await expect(page.getByText("lead@example.com, admin of all services")).toBeVisible();
  expect((await page.context().cookies()).find(({ name }) => name.startsWith("__Host-sayso"))).toMatchObject({
    secure: true,
    httpOnly: true,
  });
  const ask = await sayso.agent.submit({ task: "[ask]" });
  expect(ask.url).toBe(`${site}/inbox/${ask.id}`);
  const status = await page.evaluate(
    (id) =>
      fetch(`/api/v1/actions/${id}/decision`, { method: "POST", body: '{"decision":"approve"}' }).then(
        (reply) => reply.status,
      ),
    ask.id,
  );
  expect(status).toBe(200);
});

test("losing one's group ends one's sessions at the next sign-on", async ({ browser }) => {
  const page = await signOn(browser, "desk");
  await expect(page.getByText("desk@example.com, reviewer of all services")).toBeVisible();
  people.desk.groups = [];
  await expect((await signOn(browser, "desk")).getByText("None of your groups has a role")).toBeVisible();
  expect((await page.request.get(`${site}/api/v1/me`)).status()).toBe(401);
});

test("no group gives no account, and an unverified address takes over none", async ({ browser }) => {
  await expect((await signOn(browser, "guest")).getByText("None of your groups has a role")).toBeVisible();
  await expect((await signOn(browser, "impostor")).getByText("did not vouch for it")).toBeVisible();
});
