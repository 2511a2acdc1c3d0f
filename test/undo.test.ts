import { afterAll, beforeAll, expect, test } from "vitest";
import { passConsent } from "@/lib/client/consent";
import { Sayso } from "@/lib/client/sayso";
import { undoAction, undoRun } from "@/lib/client/undo";
import { unique } from "./support/caller";
import { ASK } from "./support/scripted-guard";
import { startSayso } from "./support/server";

let server;
beforeAll(async () => {
  server = await startSayso();
  await server.admin.put("/services/mail/pack", { pack: "mail" });
  await server.admin.patch("/services/mail", { policy: "advisory" });
});
afterAll(() => server.close());

/** An agent that has moved a message twice, made a draft and sent a mail. */
async function afterSomeWork() {
  const run = unique("run");
  const sayso = new Sayso({ url: server.url, key: server.agent.key, service: "mail", run });
  const mailbox = { folder: "inbox", drafts: [] };
  const tools = {
    get_message: () => ({ folder: mailbox.folder }),
    move_message: ({ folder }) => ({ message: { folder: Object.assign(mailbox, { folder }).folder } }),
    create_draft: () => mailbox.drafts.push("d1") && { id: "d1" },
    delete_draft: ({ draft_id }) => Object.assign(mailbox, { drafts: mailbox.drafts.filter((id) => id !== draft_id) }),
    send_email: () => "sent",
  };
  const calls = [];
  const runTool = (tool, args) => calls.push([tool, args]) && tools[tool](args);
  const ids = [];
  for (const [tool, args] of [
    ["get_message", { message_id: "m1" }],
    ["move_message", { message_id: "m1", folder: "work" }],
    ["move_message", { message_id: "m1", folder: "spam" }],
    ["create_draft", {}],
    ["send_email", {}],
  ]) {
    const grant = await sayso.permit({ tool, args });
    await sayso.perform(grant, tools[tool]);
    ids.push(grant.action.id);
  }
  return { sayso, run, mailbox, calls, runTool, ids };
}
const states = (report) => report.map(({ state }) => state);

test("a run is undone newest first, and undoing it again runs nothing", async () => {
  const { sayso, run, mailbox, calls, runTool } = await afterSomeWork();
  expect(states(await undoRun(sayso, run, runTool))).toEqual(["impossible", "undone", "undone", "undone"]);
  expect(states(await undoRun(sayso, run, runTool))).toEqual(["impossible", "undone", "undone", "undone"]);
  expect(calls).toEqual([
    ["delete_draft", { draft_id: "d1" }],
    ["move_message", { message_id: "m1", folder: "work" }],
    ["move_message", { message_id: "m1", folder: "inbox" }],
  ]);
  expect(mailbox).toEqual({ folder: "inbox", drafts: [] });
});

test("two undos of one action at once run its step once, and another agent cannot see it", async () => {
  const { sayso, run, calls, runTool, ids } = await afterSomeWork();
  await Promise.all([undoAction(sayso, ids[3], runTool), undoAction(sayso, ids[3], runTool)]);
  expect(calls).toHaveLength(1);
  const { runId } = (await server.agent.get(`/actions/${ids[0]}`)).body;
  const other = await server.withKey("agent");
  for (const path of [`/runs/${run}/undo`, `/runs/${runId}/undo`, `/actions/${ids[3]}/undo`]) {
    expect([(await other.get(path)).status, (await server.agent.get(path)).status]).toEqual([404, 200]);
  }
});

test("an undo is guarded: a denial stops it before older writes", async () => {
  const { sayso, run, mailbox, runTool } = await afterSomeWork();
  server.guard.script = ({ action }) => (action.tool === "delete_draft" ? ASK : undefined);
  const report = await undoRun(sayso, run, runTool, { onAsk: (ask) => server.reviewer.decide(ask, "deny") });
  server.guard.script = undefined;
  expect(states(report)).toEqual(["impossible", "failed", "skipped", "skipped"]);
  expect(mailbox).toEqual({ folder: "spam", drafts: ["d1"] });
});

test("an undo whose tool failed can be tried again", async () => {
  const { sayso, runTool, ids } = await afterSomeWork();
  expect(await undoAction(sayso, ids[3], () => Promise.reject(new Error("down")))).toMatchObject([
    { state: "failed", text: "down" },
  ]);
  expect(states(await undoAction(sayso, ids[3], runTool))).toEqual(["undone"]);
});

test("the end user's yes lets a waiting call run", async () => {
  await server.admin.put("/services/chat/pack", { pack: "mail" });
  await server.admin.patch("/services/chat", { consent: true });
  const sayso = new Sayso({ url: server.url, key: server.agent.key, service: "chat" });
  const send = sayso.guard("send_email", () => "sent", { onAsk: (ask) => passConsent(sayso, ask, "Yes, send it.") });
  expect(await send({})).toBe("sent");
});
