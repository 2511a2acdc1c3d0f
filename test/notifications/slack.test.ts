import fc from "fast-check";
import { expect, test } from "vitest";
import { fit } from "@/lib/server/notifications/slack/blocks";
import { unique } from "../support/caller";
import { APP_TOKEN, BOT_TOKEN, buttonsOf, problemsOf, SIGNING_SECRET } from "./slack-stand-in";
import { eventually, MARKER, MARKUP, useNotifications, WITH_SECRET } from "./support";

const world = useNotifications();
const { ask, add, deliveries, drained, age } = world;

const statusOf = async ({ id }) => (await world.sayso.agent.get(`/actions/${id}`)).body.status;
const click = (...rest) => world.slack.click(world.sayso.url, ...rest);
const toldTo = (member) => eventually(() => world.slack.ephemeral.findLast(({ user }) => user === member).text);
const namesOf = (message) => buttonsOf(message).map(({ action_id }) => action_id);

async function addChannel(target = {}, fields = {}) {
  const channel = unique("C");
  const credentials = { botToken: BOT_TOKEN, signingSecret: SIGNING_SECRET };
  const { id } = await add({ kind: "slack", channel, buttons: "callback", ...credentials, ...target }, fields);
  const messages = () => world.slack.in(channel);
  /** Asks, and gives the action with its message as it was first posted. */
  const post = async (fields) => {
    const before = messages().length;
    const action = await ask(fields);
    await drained();
    return { action, card: structuredClone(messages()[before]) };
  };
  const closed = (words) =>
    eventually(() => {
      expect(JSON.stringify(messages()[0].blocks)).toContain(words);
      expect(namesOf(messages()[0])).toEqual([]);
    });
  return { id, channel, messages, post, closed };
}

/** A person with a Slack member ID. */
async function addMember(fields = {}) {
  const { admin, db } = world.sayso;
  const id = unique("usr");
  const { email } = await db.user.create({ data: { id, email: `${id}@example.com`, role: "reviewer", ...fields } });
  const { body } = await admin.put(`/slack/members/${id}`, { memberId: ` u${id.slice(4)} ` });
  return { id, email, member: body.memberId };
}

test.each([
  ["approve", "approved", "Approved"],
  ["deny", "denied", "Denied"],
])("a linked reviewer's %s decides in their name, and closes the message", async (decision, status, verb) => {
  const [channel, { member, email }] = [await addChannel(), await addMember()];
  const { action, card } = await channel.post();
  expect(card.blocks[0].text.text).toBe("Refund 60.00 for order 1009");
  expect(buttonsOf(card)[0].value).toMatch(/^[\da-f-]{36}$/);
  expect(await click(card, decision, member)).toBe(200);
  await channel.closed(`${verb} by ${email}.`);
  expect((await world.sayso.agent.get(`/actions/${action.id}`)).body).toMatchObject({
    status,
    decision: { by: email },
  });
});

test("a well-signed click by anybody but a reviewer of that service is refused and logged", async () => {
  const { action, card } = await (await addChannel()).post();
  const others = [{ role: "manager" }, { services: ["mail"] }, { disabledAt: new Date() }, {}];
  const people = await Promise.all(others.map(addMember));
  await world.sayso.admin.put(`/slack/members/${people[3].id}`, { memberId: null });
  const members = ["USTRANGER", ...people.map(({ member }) => member)];
  for (const member of members) {
    expect(await click(card, "approve", member)).toBe(200);
    expect(await toldTo(member)).toContain("did not count");
  }
  expect(await statusOf(action)).toBe("pending");
  const events = await world.sayso.db.event.findMany({
    where: { actionId: action.id, type: "action.click_refused" },
    orderBy: { id: "asc" },
  });
  expect(events.map(({ actorId }) => actorId)).toEqual(members.map((member) => `slack:${member}`));
  await click(card, "approve", (await addMember({ services: [world.service] })).member);
  await eventually(async () => expect(await statusOf(action)).toBe("approved"));
});

test("a click that is badly signed, old, altered or signed by another app decides nothing", async () => {
  const [channel, { member }] = [await addChannel(), await addMember()];
  const otherApp = "f".repeat(32);
  await addChannel({ signingSecret: otherApp }, { services: ["other"] });
  const { action, card } = await channel.post();
  const alter = (body) => body.replace("deny", "approve");
  const statuses = [
    ...[{ secret: "e".repeat(32) }, { age: 310 }, { age: -310 }, { alter }, { secret: otherApp }].map((how) =>
      click(card, "deny", member, how),
    ),
    world.sayso.anonymous.post("/slack/interactions", "payload={}").then(({ status }) => status),
  ];
  expect(await Promise.all(statuses)).toEqual([401, 401, 401, 401, 200, 401]);
  await world.sayso.admin.patch(`/destinations/${channel.id}`, { enabled: false });
  await click(card, "deny", member);
  expect(await toldTo(member)).toContain("switched off");
  expect(await statusOf(action)).toBe("pending");
  await world.sayso.admin.patch(`/destinations/${channel.id}`, { enabled: true });
  await click(card, "deny", member, { age: 240 });
  await channel.closed("Denied");
});

test("a decision in the console closes the message, also while it is being posted, and a late click is told", async () => {
  const [channel, { member }] = [await addChannel(), await addMember()];
  const posting = new Promise((arrived) => {
    world.slack.beforePost = () => new Promise((release) => arrived(release));
  });
  const action = await ask();
  const release = await posting;
  world.slack.beforePost = undefined;
  const card = structuredClone(channel.messages()[0]);
  await world.sayso.reviewer.decide(action, "deny", { note: "No." });
  release();
  await channel.closed("Denied by reviewer: No.");

  Object.assign(channel.messages()[0], card);
  await click(card, "approve", member);
  expect(await toldTo(member)).toContain("already denied by reviewer");
  await channel.closed("Denied by reviewer: No.");
});

test("2,990 characters full of &<> fit, offer no approval of a part, and leave no dead buttons", async () => {
  const [channel, { member }] = [await addChannel(), await addMember()];
  const long = "&<>".repeat(997).slice(0, 2_990);
  const words = { task: long, ask: { question: long, rationale: long } };
  const { action, card } = await channel.post({ ...words, action: { tool: long.slice(0, 200), args: { cmd: long } } });
  expect(namesOf(card)).toEqual(["deny"]);
  await click(card, "approve", member);
  expect(await toldTo(member)).toContain("too long");
  expect(await statusOf(action)).toBe("pending");
  await world.sayso.reviewer.decide(action, "approve", { note: long });
  await channel.closed("Approved by reviewer");
});

test.each([
  ["grows past the limit when escaped", { command: `${"&".repeat(700)} rm -r data` }],
  ["hides its tail behind what looks like a key", { command: "echo -----BEGIN PRIVATE KEY-----; rm -r data" }],
  ["the console would have retyped", { amount: 5_000_000 }],
])("an action that %s is approved in the console only", async (_why, args) => {
  const { card } = await (await addChannel()).post({ action: { tool: "pay", args } });
  expect(namesOf(card)).toEqual(["deny"]);
});

test("cutting never passes a limit, splits an escape or changes what it keeps", () => {
  const texts = fc.string({ unit: fc.constantFrom("&", "<", ">", "a", ";", "😀"), minLength: 1, maxLength: 40 });
  const property = fc.property(texts, fc.integer({ min: 1, max: 60 }), (text, most) => {
    const fitted = fit(text, most);
    expect(fitted.length).toBeLessThanOrEqual(most);
    expect(problemsOf({ text: fitted, blocks: [] })).toEqual([]);
    const read = fitted.replace(/&(amp|lt|gt);|…/g, (_all, name) => ({ amp: "&", lt: "<", gt: ">" })[name] ?? "");
    expect(fitted.endsWith("…") ? text.slice(0, read.length) : text).toBe(read);
  });
  fc.assert(property, { seed: 8, numRuns: 500 });
});

test("text stays text, and secrets stay out", async () => {
  const channel = await addChannel({}, { services: [] });
  const fields = { service: MARKUP, persona: MARKUP, task: MARKUP, ask: { question: MARKUP, rationale: MARKUP } };
  const { action, card } = await channel.post({ ...fields, action: { tool: MARKUP, args: { [MARKUP]: MARKUP } } });
  expect(card).toMatchObject({ mrkdwn: "false", parse: "none", unfurl_links: "false", unfurl_media: "false" });
  expect(JSON.stringify(card)).toContain("&lt;!channel&gt; &lt;b&gt;x&lt;/b&gt; *y*");
  expect(JSON.stringify(card)).not.toMatch(/\p{Cf}|(?<!\\)\\u001b/u);
  const marked = card.blocks.flatMap(({ text, elements }) => elements ?? text ?? []).filter((t) => t.type === "mrkdwn");
  expect(marked.map(({ text }) => text.split(" · ")[0])).toEqual([`<${action.url}|Open in Sayso>`]);
  const secret = JSON.stringify((await channel.post(WITH_SECRET)).card);
  expect(secret).toContain("[secret]");
  expect(secret).not.toContain(MARKER);
});

test("of two approvers each clicks once, and a button from before an edit approves nothing", async () => {
  const [channel, ana, bo] = [await addChannel(), await addMember(), await addMember()];
  await world.sayso.admin.patch(`/services/${world.service}`, { twoApproversAbove: 10 });
  const { action, card } = await channel.post();
  await click(card, "approve", ana.member);
  await click(card, "approve", ana.member);
  expect(await toldTo(ana.member)).toContain("A different person");
  await world.sayso.reviewer.decide(action, "approve", { args: { order: 1009, amount: 50 } });
  await click(card, "approve", bo.member);
  expect(await toldTo(bo.member)).toContain("not the ones that you saw");
  await drained();
  const [redrawn] = channel.messages();
  for (const words of ["amount: 50", "reviewer gave the first"]) expect(JSON.stringify(redrawn)).toContain(words);
  await click(redrawn, "approve", bo.member);
  await channel.closed(`Approved by reviewer and ${bo.email}, with edits.`);
});

test("a burst keeps to the rate, a 429 is obeyed, and a reminder goes in the thread", async () => {
  const channel = await addChannel({ buttons: "none" }, { remindAfter: 600 });
  const limited = world.slack.limited;
  world.slack.lastPost.set(channel.channel, Number.POSITIVE_INFINITY);
  const asks = [await ask(), await ask()];
  await eventually(() => expect(world.slack.limited).toBe(limited + 1));
  world.slack.lastPost.delete(channel.channel);
  await drained();
  await age();
  await eventually(() => expect(channel.messages()).toHaveLength(4));
  const [first, second, ...reminders] = channel.messages();
  for (const { url } of asks) expect(JSON.stringify([first, second])).toContain(url);
  expect(reminders.map(({ thread_ts }) => thread_ts).sort()).toEqual([first.ts, second.ts]);
  expect([world.slack.limited, namesOf(first)]).toEqual([limited + 1, []]);
});

test("a channel that the app is not in fails at once, and says what to do", async () => {
  await addChannel({ channel: "#private" });
  await ask();
  await drained();
  expect(await deliveries()).toMatchObject([{ state: "failed", error: expect.stringContaining("invite the app") }]);
});

test("Socket Mode takes clicks, reconnects, reports a bad token and hangs up with its last channel", async () => {
  const { slack, sayso } = world;
  const socket = { buttons: "socket", appToken: APP_TOKEN };
  const [channel, { member }] = [await addChannel(socket), await addMember()];
  const second = await addChannel(socket, { services: ["other"] });
  const { action, card } = await channel.post();
  await eventually(() => expect(slack.sockets.size).toBe(1));
  const [first] = slack.sockets;
  first.send(JSON.stringify({ type: "disconnect", reason: "refresh_requested" }));
  await eventually(() => expect([slack.sockets.size, slack.sockets.has(first)]).toEqual([1, false]));

  expect(await click(card, "approve", member)).toBe(401);
  await slack.clickOnSocket(card, "approve", "UNOBODY");
  expect(await toldTo("UNOBODY")).toContain("not linked");
  expect(await statusOf(action)).toBe("pending");
  await slack.clickOnSocket(card, "approve", member);
  await channel.closed("Approved");

  await sayso.admin.delete(`/destinations/${second.id}`);
  await sayso.admin.patch(`/destinations/${channel.id}`, { target: { kind: "slack", appToken: "xapp-revoked" } });
  await eventually(async () => {
    expect((await sayso.admin.get("/destinations")).body.items[0].socketProblem).toContain("invalid_auth");
    expect(slack.sockets.size).toBe(0);
  });
});

test("a member ID belongs to one person", async () => {
  const [ana, bo] = [await addMember(), await addMember()];
  const link = async (memberId) => (await world.sayso.admin.put(`/slack/members/${bo.id}`, { memberId })).status;
  expect([await link(ana.member), await link("@bo"), await link(bo.member)]).toEqual([409, 422, 200]);
});
