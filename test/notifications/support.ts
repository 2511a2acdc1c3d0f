import { createServer } from "node:http";
import { Socket } from "node:net";
import { text } from "node:stream/consumers";
import { Webhook } from "standardwebhooks";
import { afterAll, afterEach, beforeAll, expect, vi } from "vitest";
import { isLoopback, listen } from "@/lib/guard/transport";
import { unique } from "../support/caller";
import { startSayso } from "../support/server";
import { startSlack } from "./slack-stand-in";

export const SECRET = `whsec_${Buffer.alloc(32, 7).toString("base64")}`;
export const MARKER = "marker-5e1f09c7";
/** A secret by its name, which the task and another argument quote. */
export const WITH_SECRET = {
  task: `[ask] Sign in with ${MARKER}.`,
  action: { tool: "sign_in", args: { user: "dana", password: MARKER, note: `it is ${MARKER}` } },
};
export const MARKUP = "<!channel> <b>x</b> *y* <http://127.0.0.1/|z> =1+1 \u202e \u001b[31m\r\nBcc: a@example.com";

export const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 25 });

/** A webhook endpoint that checks each signature. Set `answer` to reply with something other than a 200. */
export async function startReceiver() {
  const receiver = { url: "", requests: [], answer: undefined, close: () => server.close().closeAllConnections() };
  const server = createServer(async (request, response) => {
    const body = await text(request);
    const seen = { path: request.url, id: request.headers["webhook-id"], body };
    receiver.requests.push({ ...seen, ...new Webhook(SECRET).verify(body, request.headers) });
    if (receiver.answer) await receiver.answer(response);
    else response.end();
  });
  receiver.url = await listen(server, 0, "127.0.0.1");
  receiver.types = () => receiver.requests.map(({ type }) => type);
  return receiver;
}

const { connect } = Socket.prototype;

/** Stops any connection that would leave this machine before it is made, and lists its host. */
function keepToLoopback() {
  const strays = [];
  Socket.prototype.connect = function (...args) {
    const [options, name] = args.flat();
    const host = options.host ?? (typeof name === "string" ? name : "localhost");
    if (isLoopback(host)) return connect.apply(this, args);
    strays.push(host);
    throw new Error(`A test may not reach ${host}.`);
  };
  return strays;
}

/** One Sayso for a file, whose Slack is the stand-in. Each test gets a service of its own and leaves no destination. */
export function useNotifications(database = "embedded") {
  const strays = keepToLoopback();
  const closers = [];
  const world = {
    service: unique("billing"),
    add: (target, fields = {}) =>
      world.sayso.admin.ok("/destinations", { name: target.kind, services: [world.service], target, ...fields }),
    async addWebhook(fields = {}) {
      const receiver = world.closeLater(await startReceiver());
      const { id } = await world.add({ kind: "webhook", url: `${receiver.url}/hook`, secret: SECRET }, fields);
      return Object.assign(receiver, { id });
    },
    closeLater(server) {
      closers.push(server);
      return server;
    },
    ask: (fields = {}) => world.sayso.agent.submit({ service: world.service, task: "[ask]", ...fields }),
    deliveries: async (query = "") => (await world.sayso.admin.get(`/deliveries${query}`)).body.items,
    /** Resolves once nothing that is due is left to send. */
    drained: () =>
      eventually(async () => expect((await world.deliveries()).map(({ state }) => state)).not.toContain("queued")),
    /** Makes every retry, reminder and escalation due. */
    async age() {
      await world.sayso.db.$executeRaw`UPDATE sayso_queue.job SET start_after = now() - interval '1 second'`;
      world.sayso.app.notifier.wake();
    },
  };
  beforeAll(async () => {
    world.slack = await startSlack();
    world.sayso = await startSayso({ database, env: { SAYSO_SLACK_API_URL: world.slack.url } });
  });
  afterEach(async () => {
    for (const server of closers.splice(0)) server.close();
    const { admin } = world.sayso;
    for (const { id } of (await admin.get("/destinations")).body.items) await admin.delete(`/destinations/${id}`);
    world.service = unique("billing");
    expect(strays).toEqual([]);
    expect(world.slack.faults.splice(0)).toEqual([]);
  });
  afterAll(async () => {
    await world.sayso.close();
    world.slack.close();
  });
  return world;
}
