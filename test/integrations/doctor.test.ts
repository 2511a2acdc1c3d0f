import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { runSayso } from "@/test/support/command";
import { freePort } from "@/test/support/free-port";
import { startSayso } from "@/test/support/server";
import { startFront } from "./support/front";
import { scratchFolder } from "./support/scratch";
import { desk } from "./support/stage";

let sayso;
let front;
beforeAll(async () => {
  sayso = await startSayso();
  front = await startFront(sayso.url);
});
afterAll(async () => {
  front.close();
  await sayso.close();
});

const doctor = (env = {}, ...args) =>
  runSayso(["doctor", ...args], {
    env: { SAYSO_URL: sayso.url, SAYSO_KEY: sayso.agent.key, CLAUDE_CONFIG_DIR: scratchFolder(), ...env },
  });
const failure = (cause) => ({ code: 1, stderr: expect.stringMatching(cause) });

test("a sound set-up passes every check, on the key's own service, and leaves nothing in the inbox", async () => {
  const { service, actions } = desk(sayso);
  const { key } = await sayso.withKey("agent", { services: [service] });
  const { code, stdout } = await doctor({ SAYSO_KEY: key });
  const checks = ["Server", "Key", "Routing", "Grant", "Ask", "Clock", "Claude Code"];
  expect([code, stdout.match(/(?<=^ok {2})[^:]+/gm)]).toEqual([0, checks]);
  expect(await actions()).toMatchObject([
    { status: "cleared", outcome: { ok: true, flags: [] } },
    { status: "cancelled" },
  ]);
});

test("each fault is named, with its remedy", async () => {
  const { service } = desk(sayso);
  await sayso.admin.patch(`/services/${service}`, { mode: "paused" });
  expect(await doctor({ SAYSO_URL: `http://127.0.0.1:${await freePort()}` })).toMatchObject(
    failure(/Server: Nothing answers.*SAYSO_URL/),
  );
  expect(await doctor({ SAYSO_URL: sayso.guard.url })).toMatchObject(failure(/Server: .*not Sayso/));
  expect(await doctor({ SAYSO_KEY: "" })).toMatchObject(failure(/Key: .*sayso key create/));
  expect(await doctor({ SAYSO_KEY: sayso.reviewer.key })).toMatchObject(failure(/Key: .*role reviewer/));
  expect(await doctor({}, "--service", service)).toMatchObject(failure(/Routing: .*refuse.*paused/));
});

test("so are a proxy that caches grants, a page that is not JSON, and a wrong clock", async () => {
  let cached;
  front.fault = (path, real) => {
    if (!path.endsWith("/redeem")) return undefined;
    cached ??= real();
    return cached;
  };
  expect(await doctor({ SAYSO_URL: front.url })).toMatchObject(failure(/Grant: .*redeemed twice/));
  front.fault = () => ({ status: 200, text: "{{ page }}" });
  expect(await doctor({ SAYSO_URL: front.url })).toMatchObject(failure(/Server: .*not Sayso/));
  front.fault = async (_path, real) => {
    const reply = await real();
    return { ...reply, text: reply.text.replace(/"createdAt":"\d+/, '"createdAt":"2001') };
  };
  expect(await doctor({ SAYSO_URL: front.url })).toMatchObject(failure(/Clock: /));
});

test("it finds the Claude Code hook, and notices one that cannot work", async () => {
  const env = { CLAUDE_CONFIG_DIR: scratchFolder() };
  const path = join(env.CLAUDE_CONFIG_DIR, "settings.json");
  await runSayso(["hook", "claude-code", "--install", "--user"], { env });
  expect((await doctor(env)).stdout).toContain(path);
  const settings = readFileSync(path, "utf8");
  writeFileSync(path, settings.replaceAll("/dist/", "/moved/"));
  expect(await doctor(env)).toMatchObject(failure(/moved\/sayso.js, which is gone/));
  writeFileSync(path, settings.replace("{", '{"disableAllHooks": true,'));
  expect(await doctor(env)).toMatchObject(failure(/disableAllHooks/));
});
