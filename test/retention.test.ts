import { expect, test } from "vitest";
import { deleteOldActions } from "@/lib/server/retention/delete-old-actions";
import { DATABASES, startSayso } from "./support/server";

test.each(DATABASES)("retention deletes old actions and idle runs, and keeps what is live, on %s", async (database) => {
  const sayso = await startSayso({ database, servers: 1, env: { SAYSO_RETENTION_DAYS: "30" } });
  const { agent, reviewer, db } = sayso;
  const [old, waiting] = [await agent.submit({ run: "idle" }), await agent.submit({ run: "busy", task: "[ask]" })];
  const remembered = await reviewer.decide(await agent.submit({ run: "busy", task: "[ask]" }), "approve", {
    remember: true,
  });
  const longAgo = new Date(Date.now() - 31 * 86_400_000);
  await db.action.updateMany({ data: { createdAt: longAgo } });
  await db.action.updateMany({ where: { status: { not: "pending" } }, data: { expiresAt: longAgo } });
  await db.run.updateMany({ data: { lastAt: longAgo } });
  const recent = await agent.submit({ run: "busy", action: { tool: "refund", args: { amount: 10 } } });

  await deleteOldActions(sayso.app);
  const statuses = await Promise.all(
    [old, remembered, waiting, recent].map(async ({ id }) => (await agent.get(`/actions/${id}`)).status),
  );
  expect(statuses).toEqual([404, 404, 200, 200]);
  expect((await db.run.findMany()).map(({ name }) => name)).toEqual(["busy"]);
  expect((await db.dayAccount.findMany()).map(({ used }) => used)).toEqual([400n]);
  expect((await agent.submit({ task: "[ask]" })).route).toBe("execute");
  expect((await sayso.admin.get("/audit/verification")).body.intact).toBe(true);
  await sayso.close();
});
