import { existsSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { caller, callers } from "./support/caller";
import { runSayso, serve } from "./support/command";
import { newDataFolder } from "./support/data-folder";
import { freePort } from "./support/free-port";
import { startScriptedGuard } from "./support/scripted-guard";

describe("sayso serve, as its own process", () => {
  let guard;
  let env;
  let args;
  let server;
  let roles;
  const start = async () => {
    server = await serve(env, args);
  };
  const createKey = (role) => runSayso(["key", "create", role, "--role", role], { env });

  beforeAll(async () => {
    guard = await startScriptedGuard();
    env = { SAYSO_DATA: await newDataFolder(), SAYSO_GUARD_URL: guard.url };
    args = ["--port", String(await freePort()), "--no-console"];
    const { stdout } = await createKey("admin");
    expect(stdout).toMatch(/^sayso_[\w-]{43}\n$/);
    await start();
    roles = await callers(server.url, stdout.trim());
  });
  afterAll(async () => {
    await server.stop("SIGKILL");
    guard.close();
    rmSync(env.SAYSO_DATA, { recursive: true });
  });

  test("the printed link creates the first admin, once", async () => {
    const [, token] = await server.printed(/setup\?token=(\S+)\s/);
    const setUp = async (fields) =>
      (await roles.anonymous.post("/setup", { token, email: "a@example.com", password: "long enough", ...fields }))
        .status;
    expect([await setUp({ token: "guess" }), await setUp({ password: "short" })]).toEqual([403, 422]);
    expect((await Promise.all([setUp(), setUp({ email: "b@example.com" })])).sort()).toEqual([200, 403]);
  });

  test("commands work beside it, through a file that only its owner reads", async () => {
    expect(statSync(join(env.SAYSO_DATA, "server.json")).mode & 0o077).toBe(0);
    const { stdout } = await createKey("agent");
    expect((await caller(server.url, stdout.trim()).submit()).route).toBe("execute");
    const addUser = () =>
      runSayso(["user", "add", "R@Example.com", "--role", "reviewer", "--password-stdin"], {
        env,
        input: "long enough\r\n",
      });
    expect(await addUser()).toMatchObject({ code: 0, stdout: "" });
    expect(await addUser()).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("r@example.com already has an account"),
    });
  });

  test("a taken port, a locked folder and a bad setting each say what to do", async () => {
    const failure = async (flags, extra) => {
      const { code, stderr } = await runSayso(["serve", ...flags], { env: { ...env, ...extra } });
      expect(code).toBe(1);
      return stderr;
    };
    expect(await failure(args)).toMatch(/Port \d+ is taken.*--port/);
    expect(await failure(["--port", "0"])).toMatch(/in use by another Sayso process.*SAYSO_DATA/);
    expect(await failure(["--port", "0"], { SAYSO_GUARD_DEADLINE: "soon" })).toContain("SAYSO_GUARD_DEADLINE");
    expect(
      await failure(["--port", "0"], { DATABASE_URL: `postgresql://u:hunter2@127.0.0.1:${await freePort()}/d` }),
    ).toMatch(/^sayso: Cannot connect(?!.*hunter2)/);
  });

  test("kill -9 under load loses no acknowledged write, and a waiting Ask can still be approved", async () => {
    const asks = await Promise.all([1, 2, 3].map(() => roles.agent.submit({ task: "[ask]" })));
    const acknowledged = [];
    for (let round = 1; round <= 2; round++) {
      const load = Array.from({ length: 4 }, async () => {
        for (let n = 0; n < 2_000; n++) acknowledged.push((await roles.agent.submit()).id);
      });
      const stopped = Promise.allSettled(load);
      await vi.waitUntil(() => acknowledged.length > 40 * round, { timeout: 40_000, interval: 5 });
      await server.stop("SIGKILL");
      await stopped;
      await start();
    }
    for (const id of acknowledged) expect((await roles.agent.get(`/actions/${id}`)).status).toBe(200);
    await roles.reviewer.decide(asks[1], "approve");
    const redeemed = await Promise.all(
      asks.map(({ id }) => roles.agent.post(`/actions/${id}/redeem`, { attempt: "a" })),
    );
    expect(redeemed.map(({ status }) => status)).toEqual([409, 200, 409]);
  }, 180_000);

  test("SIGTERM finishes what is in flight, releases long polls and streams, and exits cleanly", async () => {
    const ask = await roles.agent.submit({ task: "[ask]" });
    const waiting = roles.agent.get(`/actions/${ask.id}?wait=300`);
    const stream = await fetch(`${server.url}/api/v1/events`, {
      headers: { authorization: `Bearer ${roles.reviewer.key}` },
    });
    let ended;
    guard.script = async () => {
      ended = server.stop("SIGTERM");
      await waiting;
    };
    expect((await roles.agent.submit()).route).toBe("execute");
    guard.script = undefined;
    expect((await waiting).body.status).toBe("pending");
    expect(await stream.text()).toContain("retry:");
    expect((await ended).code).toBe(0);
    expect(existsSync(join(env.SAYSO_DATA, "server.json"))).toBe(false);
  });
});

describe("its own guard worker", () => {
  test("a failed model download says what to do", async () => {
    const folder = await newDataFolder();
    const { code, stderr } = await runSayso(["serve", "--port", "0", "--no-console"], {
      env: { SAYSO_DATA: folder, SAYSO_MODEL_DIR: join(folder, "missing") },
    });
    expect([code, stderr]).toEqual([1, expect.stringContaining("SAYSO_MODEL_DIR")]);
    rmSync(folder, { recursive: true });
  });

  test.runIf(process.platform === "linux")(
    "is restarted when it dies, and dies with its server",
    async () => {
      const env = { SAYSO_DATA: await newDataFolder() };
      const server = await serve(env);
      const agent = caller(
        server.url,
        (await runSayso(["key", "create", "a", "--role", "agent"], { env })).stdout.trim(),
      );
      const lookUp = () =>
        agent.submit({ task: "Where is order 1009?", action: { tool: "get_order", args: { id: 1009 } } });
      const workerPid = () =>
        Number(readFileSync(`/proc/${server.child.pid}/task/${server.child.pid}/children`, "utf8"));
      const isRunning = (pid) =>
        existsSync(`/proc/${pid}`) && !readFileSync(`/proc/${pid}/stat`, "utf8").includes(") Z ");
      expect((await lookUp()).route).toBe("execute");

      expect(workerPid()).toBeGreaterThan(1);
      process.kill(workerPid(), "SIGKILL");
      expect(await lookUp()).toMatchObject({ route: "ask", rationale: expect.stringContaining("worker is down") });
      await vi.waitUntil(async () => (await fetch(`${server.url}/api/health`)).ok, { timeout: 100_000, interval: 200 });
      expect((await lookUp()).route).toBe("execute");

      const pid = workerPid();
      await server.stop("SIGKILL");
      await vi.waitUntil(() => !isRunning(pid), { timeout: 20_000 });
      rmSync(env.SAYSO_DATA, { recursive: true });
    },
    300_000,
  );
});
