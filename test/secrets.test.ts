import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { readOwnerFile } from "@/lib/server/owner-file";
import { callers } from "./support/caller";
import { serve } from "./support/command";
import { newDataFolder } from "./support/data-folder";
import { startScriptedGuard } from "./support/scripted-guard";

const MARKER = "m4rker-7f3a9c";

test("a secret argument reaches its tool, and no log, memory or export", async ({ onTestFinished }) => {
  const [guard, folder] = [await startScriptedGuard(), await newDataFolder()];
  const server = await serve({ SAYSO_DATA: folder, SAYSO_GUARD_URL: guard.url, SAYSO_LOG_LEVEL: "trace" });
  onTestFinished(async () => {
    await server.stop();
    guard.close();
    rmSync(folder, { recursive: true });
  });
  const { admin, agent } = await callers(server.url, readOwnerFile(folder).token);
  const args = { site: "blog", api_key: MARKER, command: `curl -H 'Authorization: Bearer ${MARKER}'` };
  const submit = (task) => agent.submit({ task, persona: "ops", action: { tool: "deploy", args } });

  const [approved, denied, edited] = [await submit("[ask]"), await submit("[ask]"), await submit("[ask]")];
  await submit("[refuse]");
  await admin.decide(denied, "deny", { note: `${MARKER} is the old key` });
  await admin.decide(edited, "approve", { args: { ...args, site: "shop" }, remember: true });
  await admin.decide(approved, "approve", { remember: true });
  expect((await agent.ok(`/actions/${approved.id}/redeem`, { attempt: "a" })).args).toEqual(args);
  await agent.ok(`/actions/${approved.id}/outcome`, { ok: true, observation: `used ${MARKER}`, args: { MARKER } });
  expect((await agent.post("/actions", `{"service":"x","action":{"args":{"api_key":"${MARKER}"`)).status).toBe(400);

  for (const path of [
    "/audit",
    "/personas/ops/memory",
    "/personas/ops/export",
    "/metrics/export",
    "/models/decisions",
    "/../metrics",
  ]) {
    const { status, text } = await admin.get(path);
    expect([path, status, text.includes(MARKER)]).toEqual([path, 200, false]);
  }
  expect((await admin.get("/personas/ops/memory")).text).toContain("blog");
  expect(JSON.stringify(await server.stop())).not.toContain(MARKER);
});
