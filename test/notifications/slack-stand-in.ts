import { createHmac, randomUUID } from "node:crypto";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { WebSocketServer } from "ws";
import { listen } from "@/lib/guard/transport";

export const BOT_TOKEN = "xoxb-1-stand-in-bot";
export const APP_TOKEN = "xapp-1-stand-in-app";
export const SIGNING_SECRET = "0123456789abcdef0123456789abcdef";

/** What Slack refuses, and markup left unescaped, which it would act on. */
export function problemsOf({ text, blocks }) {
  const problems = [];
  const check = (what, object, most) => {
    if (!object?.text || object.text.length > most) problems.push(`${what} has ${object?.text?.length} characters`);
    else if (object.type !== "mrkdwn" && /[<>]|&(?!amp;|lt;|gt;)/.test(object.text)) problems.push(`${what} is raw`);
    else if (!object.text.isWellFormed()) problems.push(`${what} has half a character`);
  };
  check("text", { text }, 4_000);
  if (blocks.length > 50) problems.push("over 50 blocks");
  for (const block of blocks) {
    if (block.type === "header") check("header", block.text, 150);
    else if (block.type === "section") check("section", block.text, 3_000);
    else if (block.type === "context") for (const element of block.elements) check("context", element, 2_000);
    else if (block.type === "actions") {
      for (const { text, value, confirm } of block.elements) {
        check("button", text, 75);
        check("value", { text: value }, 2_000);
        if (confirm) check("confirmation", confirm.text, 300);
      }
    } else if (block.type !== "divider") problems.push(`unknown block ${block.type}`);
  }
  return problems;
}

export const buttonsOf = ({ blocks }) => blocks.find(({ type }) => type === "actions")?.elements ?? [];

/**
 * Slack's Web API and Socket Mode on loopback, with its tokens, signatures, size limits and one post a second in a
 * channel. The app is in every channel whose id starts with C. `faults` lists what a well-behaved app never does.
 */
export async function startSlack() {
  const slack = { messages: [], ephemeral: [], faults: [], limited: 0, lastPost: new Map(), beforePost: undefined };
  let count = 0;
  const methods = {
    "apps.connections.open": () => ({ url: `${slack.url.replace("http", "ws")}/socket` }),
    async "chat.postMessage"(message, response) {
      if (!message.channel.startsWith("C")) return { ok: false, error: "channel_not_found" };
      if (performance.now() - (slack.lastPost.get(message.channel) ?? -1_000) < 1_000) {
        slack.limited++;
        response.writeHead(429, { "retry-after": "1" });
        return { ok: false, error: "ratelimited" };
      }
      slack.lastPost.set(message.channel, performance.now());
      const ts = `1700000000.${String(++count).padStart(6, "0")}`;
      slack.messages.push({ ...message, ts });
      await slack.beforePost?.();
      return { channel: message.channel, ts };
    },
    "chat.update"(change) {
      const message = slack.messages.find(({ channel, ts }) => channel === change.channel && ts === change.ts);
      return message ? void Object.assign(message, change) : { ok: false, error: "message_not_found" };
    },
    "chat.postEphemeral": (message) => void slack.ephemeral.push(message),
  };
  const answer = async (request, response) => {
    const method = request.url.split("/").at(-1);
    const fields = Object.fromEntries(new URLSearchParams(await text(request)));
    if (request.headers.authorization !== `Bearer ${method.startsWith("apps.") ? APP_TOKEN : BOT_TOKEN}`)
      return { ok: false, error: "invalid_auth" };
    if (method.startsWith("chat.")) {
      fields.blocks = JSON.parse(fields.blocks);
      const problems = problemsOf(fields);
      slack.faults.push(...problems);
      if (problems.length > 0) return { ok: false, error: "invalid_blocks" };
    }
    return { ok: true, ...(await methods[method](fields, response)) };
  };
  const server = createServer(async (request, response) => {
    response.setHeader("content-type", "application/json");
    response.end(JSON.stringify(await answer(request, response)));
  });
  const sockets = new WebSocketServer({ server });
  sockets.on("connection", (socket) => socket.send(JSON.stringify({ type: "hello" })));

  const payloadOf = (message, decision, memberId) => ({
    type: "block_actions",
    user: { id: memberId, team_id: "T1" },
    container: { type: "message", channel_id: message.channel, message_ts: message.ts },
    // A button that is not there is pressed all the same, with the value of one that is.
    actions: [{ type: "button", action_id: decision, value: buttonsOf(message)[0].value }],
  });
  return Object.assign(slack, {
    url: `${await listen(server, 0, "127.0.0.1")}/api`,
    sockets: sockets.clients,
    in: (channel) => slack.messages.filter((message) => message.channel === channel),
    /** Posts a signed click, and gives the status. */
    async click(url, message, decision, memberId, { secret = SIGNING_SECRET, age = 0, alter = String } = {}) {
      const body = String(new URLSearchParams({ payload: JSON.stringify(payloadOf(message, decision, memberId)) }));
      const time = String(Math.floor(Date.now() / 1000) - age);
      const signature = createHmac("sha256", secret).update(`v0:${time}:${body}`).digest("hex");
      const headers = {
        "content-type": "application/x-www-form-urlencoded",
        "x-slack-request-timestamp": time,
        "x-slack-signature": `v0=${signature}`,
      };
      return (await fetch(`${url}/api/v1/slack/interactions`, { method: "POST", headers, body: alter(body) })).status;
    },
    /** Sends a click down a socket, and resolves when it is acknowledged. */
    clickOnSocket(message, decision, memberId) {
      const [[socket], envelope_id] = [sockets.clients, randomUUID()];
      socket.send(
        JSON.stringify({ type: "interactive", envelope_id, payload: payloadOf(message, decision, memberId) }),
      );
      return new Promise((resolve) =>
        socket.on("message", (data) => JSON.parse(data).envelope_id === envelope_id && resolve()),
      );
    },
    close() {
      for (const socket of sockets.clients) socket.terminate();
      server.close().closeAllConnections();
    },
  });
}
