import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { OWNER } from "@/lib/server/actor";
import { restoreBackup } from "@/lib/server/backup/restore-backup";
import { writeBackup } from "@/lib/server/backup/write-backup";
import { startServer } from "@/lib/server/start-server";
import { newDataFolder } from "../support/data-folder";
import { DATABASES } from "../support/server";
import { eventually, useNotifications } from "./support";

describe.each(DATABASES)("the queue, on %s", (database) => {
  const world = useNotifications(database);
  const { ask, addWebhook, deliveries, drained, age } = world;
  const triedOnce = () => eventually(async () => expect((await deliveries("?problems=true")).length).toBe(1));
  const failWith =
    (status, headers = {}) =>
    (response) =>
      response.writeHead(status, headers).end();

  test("without a destination no queue is made", async () => {
    await world.sayso.reviewer.decide(await ask(), "approve");
    expect(await world.sayso.db.$queryRaw`SELECT 1 FROM pg_namespace WHERE nspname = 'sayso_queue'`).toEqual([]);
  });

  test("each Ask of its services is opened once and then closed once, however it ends", async () => {
    const { agent, reviewer, db } = world.sayso;
    const [hook, all] = [await addWebhook(), await addWebhook({ services: [] })];
    await Promise.all([ask({ task: "" }), ask({ task: "[refuse]" })]);
    const elsewhere = await ask({ service: "elsewhere" });
    const ends = {
      approved: (action) => reviewer.decide(action, "approve"),
      denied: (action) => reviewer.decide(action, "deny"),
      answered: (action) => reviewer.decide(action, "answer", { note: "The second one." }),
      cancelled: ({ id }) => agent.ok(`/actions/${id}/cancel`),
      expired: ({ id }) => db.action.update({ where: { id }, data: { expiresAt: new Date(0) } }),
    };
    const asks = await Promise.all(
      [1, 2, 3].flatMap((round) =>
        Object.entries(ends).map(async ([status, end]) => {
          const action = await ask({ action: { tool: status, args: { round } } });
          await end(action);
          return { id: action.id, status };
        }),
      ),
    );
    await eventually(() => expect([hook.requests.length, all.requests.length]).toEqual([30, 31]));
    await drained();
    for (const { id, status } of asks) {
      const own = hook.requests.filter(({ data }) => data.id === id);
      expect(own).toMatchObject([{ type: "ask.opened" }, { type: "ask.closed", data: { status } }]);
    }
    expect(all.requests.filter(({ data }) => data.id === elsewhere.id)).toHaveLength(1);
    const first = (await world.sayso.admin.get("/deliveries")).body;
    const ids = [...first.items, ...(await deliveries(`?cursor=${first.next}`))].map(({ id }) => id);
    expect(new Set(ids).size).toBe(50);
  });

  test("an Ask and its deliveries are stored together or not at all", async () => {
    const { db, agent } = world.sayso;
    await addWebhook();
    await db.$executeRaw`ALTER TABLE sayso_queue.job ADD CONSTRAINT broken CHECK (false) NOT VALID`;
    const post = (task) => agent.post("/actions", { service: world.service, task, action: { tool: "t" } });
    const statuses = [(await post("[ask]")).status, (await post("")).status];
    await db.$executeRaw`ALTER TABLE sayso_queue.job DROP CONSTRAINT broken`;
    expect(statuses).toEqual([500, 200]);
    expect(await db.action.count({ where: { service: world.service, route: "ask" } })).toBe(0);
    expect(await db.delivery.count()).toBe(0);
  });

  test("a failure shows, backs off and is retried under the same id, until it is given up and sent again", async () => {
    const { admin, db } = world.sayso;
    const hook = await addWebhook();
    hook.answer = failWith(500);
    await ask();
    await triedOnce();
    const error = "The endpoint answered 500.";
    expect((await admin.get("/destinations")).body.items).toMatchObject([{ waiting: 1, last: { error } }]);
    const [{ delay }] = await db.$queryRaw`
      SELECT extract(epoch FROM start_after - started_on)::float8 AS delay FROM sayso_queue.job`;
    expect(delay).toBeGreaterThanOrEqual(5);

    await db.delivery.updateMany({ data: { attempts: 11 } });
    await age();
    await drained();
    const [failed] = await deliveries();
    expect(failed).toMatchObject({ state: "failed", attempts: 12, error });
    hook.answer = undefined;
    await admin.ok(`/deliveries/${failed.id}/retry`);
    await drained();
    expect(await deliveries()).toMatchObject([{ state: "sent", error: null }]);
    expect(hook.requests.map(({ id }) => id)).toEqual([failed.id, failed.id, failed.id]);
    expect((await admin.post(`/deliveries/${failed.id}/retry`)).status).toBe(409);
  });

  test("Retry-After sets the next try", async () => {
    (await addWebhook()).answer = failWith(503, { "retry-after": "900" });
    await ask();
    await triedOnce();
    const [{ next }] = await world.sayso.db.$queryRaw`SELECT start_after AS next FROM sayso_queue.job`;
    expect(next - Date.parse((await deliveries())[0].at)).toBe(900_000);
  });

  test("an endpoint that hangs holds up no other, and a decision made meanwhile follows its message", async () => {
    const [slow, quick] = [await addWebhook(), await addWebhook()];
    const held = [];
    slow.answer = (response) => held.push(response);
    const action = await ask();
    await eventually(() => expect(held).toHaveLength(1));
    await world.sayso.reviewer.decide(action, "deny");
    await eventually(() => expect(quick.types()).toEqual(["ask.opened", "ask.closed"]));
    slow.answer = undefined;
    held[0].end();
    await eventually(() => expect(slow.types()).toEqual(["ask.opened", "ask.closed"]));
  });

  test("what a dead server was sending is sent by another", async () => {
    const { db, app } = world.sayso;
    const hook = await addWebhook({ escalateAfter: 600 });
    await ask();
    await db.$executeRaw`
      UPDATE sayso_queue.job SET state = 'active', started_on = now() - interval '2 minutes'`;
    await app.notifier.refresh();
    await age();
    await eventually(() => expect(hook.types()).toEqual(["ask.escalated"]));
  });

  test("only an Ask that still waits is chased, and the second group hears how it ended", async () => {
    const { reviewer, db } = world.sayso;
    const [first, second] = [await addWebhook({ remindAfter: 600 }), await addWebhook({ escalateAfter: 1_800 })];
    const dues = async ({ id, createdAt }) =>
      (await db.delivery.findMany({ where: { actionId: id }, orderBy: { dueAt: "asc" } })).map(
        ({ event, dueAt }) => `${event} ${(dueAt - Date.parse(createdAt)) / 1000}`,
      );
    const [waiting, brief] = [await ask(), await ask({ expiresIn: 400 })];
    expect(await dues(waiting)).toEqual(["ask 0", "reminder 600", "escalation 1800"]);
    expect(await dues(brief)).toEqual(["ask 0", "reminder 200", "escalation 300"]);
    await reviewer.decide(brief, "approve");
    await eventually(() => expect(first.requests).toHaveLength(3));
    await drained();
    expect(second.requests).toEqual([]);

    await age();
    await eventually(() => expect([first.requests.length, second.requests.length]).toEqual([4, 1]));
    await reviewer.decide(waiting, "approve");
    await eventually(() => expect([first.requests.length, second.requests.length]).toEqual([5, 2]));
    expect([...first.requests.slice(3), ...second.requests]).toMatchObject(
      ["reminded", "closed", "escalated", "closed"].map((type) => ({ type: `ask.${type}`, data: { id: waiting.id } })),
    );
  });

  test("deleting a destination in a burst fails no Ask or decision, and drops its queue", async () => {
    const { admin, reviewer, db } = world.sayso;
    const hook = await addWebhook({ remindAfter: 600 });
    const burst = Array.from({ length: 15 }, async () => reviewer.decide(await ask(), "approve"));
    await Promise.race(burst);
    expect((await admin.delete(`/destinations/${hook.id}`)).status).toBe(200);
    await Promise.all(burst);
    expect(await db.delivery.count()).toBe(0);
    expect(await db.$queryRaw`SELECT 1 FROM sayso_queue.job WHERE name = ${hook.id}`).toEqual([]);
  });

  test("old deliveries are forgotten, unless their Ask still waits", async () => {
    const { app, db, reviewer } = world.sayso;
    const hook = await addWebhook();
    const [waiting, old] = [await ask(), await reviewer.decide(await ask(), "deny")];
    await eventually(() => expect(hook.requests).toHaveLength(3));
    await drained();
    await db.action.update({ where: { id: old.id }, data: { expiresAt: new Date(0) } });
    await db.delivery.updateMany({ data: { at: new Date(0) } });
    await app.notifier.refresh();
    expect(await deliveries()).toMatchObject([{ action: { id: waiting.id } }]);
  });

  test.runIf(database === "postgres")("a server that missed word of a destination learns of it by an Ask", async () => {
    const { app } = world.sayso;
    await app.notifier.refresh();
    const deaf = vi.spyOn(app.bus, "publish").mockImplementation(() => {});
    const hook = await addWebhook();
    await Promise.all([ask(), ask()]);
    await eventually(() => expect(app.notifier.senders.has(hook.id)).toBe(true));
    deaf.mockRestore();
  });

  test.runIf(database === "postgres")("sending goes on after the database has crashed", async () => {
    const { app, postgres } = world.sayso;
    const hook = await addWebhook({ escalateAfter: 600 });
    await ask();
    await postgres.crash();
    app.notifier.wake();
    await app.notifier.refresh();
    await postgres.start();
    await eventually(age);
    await eventually(() => expect(hook.types()).toEqual(["ask.escalated"]));
  });

  test.runIf(database === "embedded")("a restored backup sends what was still queued", async () => {
    const { app, folder } = world.sayso;
    const hook = await addWebhook({ escalateAfter: 600 });
    const action = await ask();
    await app.db.delivery.updateMany({ data: { dueAt: new Date(0) } });
    const [file, config] = [join(folder, "backup.gz"), { ...app.config, dataFolder: await newDataFolder() }];
    await writeBackup(app, OWNER, file);
    await restoreBackup(config, file);
    const moved = await startServer(config, { port: 0, host: "127.0.0.1", console: "off" });
    await eventually(() => expect(hook.requests).toMatchObject([{ type: "ask.escalated", data: { id: action.id } }]));
    await moved.close();
    rmSync(config.dataFolder, { recursive: true });
  });
});
