import { expect, test, vi } from "vitest";
import { log } from "@/lib/server/log";
import { signedHeaders } from "@/lib/server/notifications/send-webhook";
import { freePort } from "../support/free-port";
import { eventually, MARKER, SECRET, startReceiver, useNotifications, WITH_SECRET } from "./support";

const world = useNotifications();
const { ask, add, addWebhook, deliveries, drained } = world;

test("the signature matches the Standard Webhooks vector", () => {
  expect(signedHeaders(SECRET, "msg_1", new Date(1_700_000_000_000), '{"a":1}')).toEqual({
    "webhook-id": "msg_1",
    "webhook-timestamp": "1700000000",
    "webhook-signature": "v1,LInk7lWC3DLGgRP3k/Xpm933fgj/SEGrik4mpkLgnKE=",
  });
});

test("an event tells of the Ask and its decision, without its secrets", async () => {
  const hook = await addWebhook();
  const action = await ask(WITH_SECRET);
  await eventually(() => expect(hook.requests).toHaveLength(1));
  const args = { user: "dana", password: `${MARKER}-new`, note: "" };
  await world.sayso.reviewer.decide(action, "approve", { args, note: `Not ${MARKER}.` });
  await eventually(() => expect(hook.requests).toHaveLength(2));
  expect(hook.requests).toMatchObject([
    {
      type: "ask.opened",
      timestamp: action.createdAt,
      data: {
        id: action.id,
        url: action.url,
        status: "pending",
        task: "[ask] Sign in with [secret].",
        args: { user: "dana", password: "[secret]", note: "it is [secret]" },
      },
    },
    { type: "ask.closed", data: { decision: { decision: "approve", by: "reviewer", edited: true } } },
  ]);
  expect(JSON.stringify(hook.requests)).not.toContain(MARKER);
});

test("long arguments are left out whole, never cut", async () => {
  const hook = await addWebhook();
  await ask({ action: { tool: "write", args: { text: "x ".repeat(100_000) } } });
  await eventually(() => expect(hook.requests).toMatchObject([{ data: { args: null } }]));
});

test("a redirect is a failure, and is not followed", async () => {
  const [hook, other] = [await addWebhook(), world.closeLater(await startReceiver())];
  hook.answer = (response) => response.writeHead(307, { location: other.url }).end();
  const sendTest = () => world.sayso.admin.ok(`/destinations/${hook.id}/test`);
  expect(await sendTest()).toMatchObject({ state: "failed", error: expect.stringContaining("not followed") });
  expect(other.requests).toEqual([]);
  hook.answer = undefined;
  expect(await sendTest()).toMatchObject({ state: "sent", error: null });
});

test("a 410 switches the destination off, until an admin switches it on", async () => {
  const { admin } = world.sayso;
  const hook = await addWebhook();
  hook.answer = (response) => response.writeHead(410).end();
  await ask();
  await drained();
  await ask();
  expect(await deliveries()).toMatchObject([{ state: "failed" }]);
  expect((await admin.get("/destinations")).body.items).toMatchObject([{ enabled: false }]);
  hook.answer = undefined;
  await admin.patch(`/destinations/${hook.id}`, { enabled: true });
  await ask();
  await eventually(() => expect(hook.requests).toHaveLength(2));
});

test("credentials reach no reply, log or audit event, and outlast a change", async () => {
  const { admin } = world.sayso;
  const logged = ["warn", "error", "info"].map((level) => vi.spyOn(log, level));
  const [port, secret] = [await freePort(), `whsec_${btoa(MARKER.repeat(2))}`];
  const mail = { host: "127.0.0.1", port, security: "none", from: "s@example.com", to: ["r@example.com"] };
  const tokens = { botToken: `xoxb-${MARKER}`, appToken: `xapp-${MARKER}`, signingSecret: MARKER.repeat(2) };
  const created = [
    await add({ kind: "webhook", url: `http://127.0.0.1:${port}/${MARKER}?key=${MARKER}`, secret }),
    await add({ kind: "mail", ...mail, user: "sayso", password: MARKER }),
    await add({ kind: "slack", channel: "C1", buttons: "socket", ...tokens }),
  ];
  await ask();
  await eventually(async () => expect(await deliveries("?problems=true")).toHaveLength(3));
  const replies = [created, (await admin.get("/destinations")).text];
  for (const { id, target } of created) {
    const before = await world.sayso.db.destination.findUnique({ where: { id } });
    replies.push((await admin.patch(`/destinations/${id}`, { target: { kind: target.kind } })).text);
    expect(await world.sayso.db.destination.findUnique({ where: { id } })).toEqual({ ...before, version: 2 });
    replies.push(await admin.ok(`/destinations/${id}/test`), await deliveries());
    replies.push((await admin.delete(`/destinations/${id}`)).text);
  }
  const everything = JSON.stringify([replies, (await admin.get("/audit")).text, logged.map(({ mock }) => mock.calls)]);
  for (const seen of ["ECONNREFUSED", "invalid_auth", "destination.deleted", "was not delivered"])
    expect(everything).toContain(seen);
  for (const hidden of [MARKER, secret]) expect(everything).not.toContain(hidden);
});

test("only an admin of the whole install sets a destination, and one edit does not undo another", async () => {
  const { admin, withKey } = world.sayso;
  const { id, url } = await addWebhook();
  const limited = await withKey("admin", { services: [world.service] });
  const tries = await Promise.all([
    limited.post("/destinations", { name: "mine", target: { kind: "webhook", url, secret: SECRET } }),
    limited.patch(`/destinations/${id}`, { services: [] }),
    limited.delete(`/destinations/${id}`),
    limited.post(`/destinations/${id}/test`),
    limited.post("/deliveries/any/retry"),
    limited.put("/slack/members/any", { memberId: "U123" }),
    ...["/destinations", "/deliveries", "/slack/members"].map((path) => limited.get(path)),
  ]);
  expect(tries.map(({ status }) => status)).toEqual(Array(9).fill(403));
  const edits = await Promise.all(["a", "b"].map((name) => admin.patch(`/destinations/${id}`, { name, version: 1 })));
  expect(edits.map(({ status }) => status).sort()).toEqual([200, 409]);
});

const webhook = { kind: "webhook", url: "http://127.0.0.1/", secret: SECRET };
const mail = { kind: "mail", host: "127.0.0.1", port: 25, security: "none", from: "s@example.com" };
test.each([
  ["target.url", { target: { ...webhook, url: "ftp://127.0.0.1/" } }],
  ["target.url", { target: { ...webhook, url: "no address" } }],
  ["target.url", { target: { ...webhook, url: "http://a:b@127.0.0.1/" } }],
  ["target.secret", { target: { ...webhook, secret: "whsec_c2hvcnQ=" } }],
  ["target.to[0]", { target: { ...mail, to: ["a@example.com\r\nBcc: b@example.com"] } }],
  ["target.password", { target: { ...mail, to: ["a@example.com"], user: "sayso" } }],
  ["target.appToken", { target: { kind: "slack", channel: "C1", botToken: "xoxb-1", buttons: "socket" } }],
  ["remindAfter", { target: webhook, remindAfter: 60, escalateAfter: 60 }],
])("a wrong %s is named, and nothing is stored", async (field, fields) => {
  const { status, body } = await world.sayso.admin.post("/destinations", { name: "wrong", ...fields });
  expect([status, body.error.field]).toEqual([422, field]);
  expect(await world.sayso.db.destination.count()).toBe(0);
});
