import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { readOwnerFile } from "@/lib/server/owner-file";
import { caller } from "./support/caller";
import { runSayso, spawnSayso } from "./support/command";
import { ASK, startScriptedGuard } from "./support/scripted-guard";

test("the demo waits for a reviewer, routes its history, and leaves nothing behind", async () => {
  const scratch = mkdtempSync(join(tmpdir(), "sayso-test-"));
  const guard = await startScriptedGuard();
  guard.script = ({ action }) => (action.tool === "refund" ? ASK : undefined);
  const demo = spawnSayso(["demo", "--port", "0", "--no-console", "--days", "2"], {
    TMPDIR: scratch,
    SAYSO_DATA: join(scratch, "real"),
    DATABASE_URL: `postgresql:///real?host=${scratch}`,
    SAYSO_GUARD_URL: guard.url,
  });
  onTestFinished(async () => {
    await demo.stop();
    guard.close();
    rmSync(scratch, { recursive: true });
  });
  const ours = () => readdirSync(scratch).filter((name) => /^(sayso|real)/.test(name));

  const [, url, key] = await demo.printed(/SAYSO_URL=(\S+) SAYSO_KEY=(\S+)\s/);
  expect(demo.output.stdout.match(/@example\.com +\w{14}\n/g)).toHaveLength(3);
  expect((await caller(url, key).submit()).budget.enforced).toBe(true);
  const owner = caller(url, readOwnerFile(join(scratch, ours()[0])).token);

  const [, id] = await demo.printed(/billing-1 +Waiting for you: .*\/inbox\/(\w+)\s/);
  const { body: ask } = await owner.get(`/actions/${id}`);
  expect(demo.output.stderr).not.toMatch(/billing-1 +Ran.*Refund/);
  await owner.decide(ask, "approve", { args: { ...ask.args, amount: 11 } });
  await demo.printed(/billing-1 +Ran, as edited by .*Refund 11\.00/);

  const [, count] = await demo.printed(/history is complete, with (\d+) actions/);
  const { body: past } = await owner.get(`/metrics?to=${new Date(Date.now() - 3_600_000).toISOString()}`);
  expect(past).toMatchObject({ actions: Number(count), waiting: 0 });
  expect([...past.byAgent, ...past.reviewers].filter(({ name }) => !name.startsWith("sample-"))).toEqual([]);
  expect(guard.seen.length).toBeGreaterThan(Number(count));

  expect((await demo.stop("SIGINT")).code).toBe(0);
  expect(ours()).toEqual([]);
}, 240_000);

test("a wrong number of days is named", async () => {
  expect(await runSayso(["demo", "--days", "soon"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("--days"),
  });
});
