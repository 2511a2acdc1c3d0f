// What every client must do, whatever its language or framework. A driver adapts one of them: see `stage`.
import { rmSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { readOwnerFile } from "@/lib/server/owner-file";
import { callers } from "@/test/support/caller";
import { serve } from "@/test/support/command";
import { newDataFolder } from "@/test/support/data-folder";
import { freePort } from "@/test/support/free-port";
import { startSayso } from "@/test/support/server";
import { startFront } from "./support/front";
import { REFUND } from "./support/refund";
import { byAmount, eventually, refund, stage, TASK } from "./support/stage";

const NOT_RUN = /not run|blocked/;
const ok = (text) => ({ status: 200, text });
const altered = (change) => async (_path, real) =>
  ok(JSON.stringify({ ...JSON.parse((await real()).text), ...change }));

const BAD_REPLIES = {
  "a 500": () => ({ status: 500, text: "" }),
  "a cut connection": () => "drop",
  "an HTML page": () => ok("<html>Sign in to the network</html>"),
  "an empty object": () => ok("{}"),
  "a bare yes": () => ok('{"route":"execute","status":"cleared","redeemed":true}'),
  "a redirect": (path) => ({ status: 307, headers: { location: path }, text: "" }),
  "an unknown status": altered({ status: "allowed" }),
  "no grant": altered({ redeemed: false }),
  "a grant in words": altered({ redeemed: "false" }),
};

/** Registers the tests, and gives a function that returns their server. */
export function conformance(drivers) {
  let sayso;
  beforeAll(async () => {
    sayso = await startSayso();
    sayso.guard.script = byAmount;
  });
  afterAll(() => sayso.close());

  describe.each(drivers.map((driver) => [driver.name, driver]))("%s", (_name, driver) => {
    const start = (settings) => stage(sayso, driver, settings);
    const decide = (...decision) => sayso.reviewer.decide(...decision);
    async function behindFront(settings) {
      const front = await startFront(sayso.url);
      onTestFinished(() => void front.close());
      return { front, ...(await start({ url: front.url, ...settings })) };
    }

    test("an Execute runs, a Refuse does not, and the guard reads the task, the tool and the outcomes", async () => {
      const { turn, ran, outcomes, service } = await start();
      expect(await turn([refund(1, 5)])).toEqual([expect.stringContaining("refunded 5")]);
      await turn([refund(500, 5)]);
      expect((await turn([refund(666, 5)]))[0]).toMatch(/refused[\s\S]*Do not retry/);

      expect((await ran()).map(({ order }) => order)).toEqual([1, 500]);
      expect(await outcomes(2)).toMatchObject([
        { ok: true, flags: [] },
        { ok: false, flags: [] },
      ]);
      const { task, history, action } = sayso.guard.seen.findLast((snapshot) => snapshot.service === service);
      expect(task).toBe(TASK);
      expect(history.map(({ observation }) => observation.slice(0, 6))).toEqual(["refund", "Error:"]);
      if (driver.sendsNoSpecification) return;
      expect(action.description).toBe(REFUND.description);
      expect(action.schema.properties.amount.type).toBe("number");
    });

    test("parallel answers reach their own calls, and an edit is what runs and is told", async () => {
      const { turn, ran, asks, outcomes } = await start();
      const told = turn([refund(1, 500), refund(2, 500), refund(3, 500), refund(4, 500), refund(5, 5)]);
      const [a, b, c, d] = await asks(4);
      await eventually(async () => expect(await ran()).toEqual([{ order: 5, amount: 5 }]));
      await decide(c, "approve");
      await decide(a, "deny", { note: "It was paid in cash." });
      await decide(b, "approve", { args: { order: 2, amount: 50 } });
      await decide(d, "answer", { note: "Offer a voucher." });

      expect(await told).toEqual([
        expect.stringMatching(/denied.*It was paid in cash/),
        expect.stringMatching(/edited.*"amount": ?50\b[\s\S]*Do not repeat[\s\S]*refunded 50$/),
        expect.stringMatching(/refunded 500$/),
        expect.stringMatching(/Offer a voucher/),
        expect.stringMatching(/refunded 5$/),
      ]);
      expect((await ran()).toSorted((x, y) => x.order - y.order)).toEqual([
        { order: 2, amount: 50 },
        { order: 3, amount: 500 },
        { order: 5, amount: 5 },
      ]);
      expect((await outcomes(3)).flatMap(({ flags }) => flags)).toEqual([]);

      const again = turn([refund(2, 500)]);
      await decide((await asks(1))[0], "deny");
      await again;
      expect(await ran()).toHaveLength(3);
    });

    test("of five equal calls, one approval runs one; an expiry or a withdrawal runs none", async () => {
      const { turn, ran, asks } = await start();
      const told = turn(Array.from({ length: 5 }, () => refund(1, 500)));
      const [approved, expired, ...withdrawn] = await asks(5);
      await decide(approved, "approve");
      await eventually(async () => expect(await ran()).toHaveLength(1));
      await asks(4);
      await sayso.db.action.update({ where: { id: expired.id }, data: { expiresAt: new Date(0) } });
      await sayso.reviewer.get(`/actions/${expired.id}`);
      for (const { id } of withdrawn) await sayso.reviewer.ok(`/actions/${id}/cancel`);

      const kinds = (await told).map((text) => /refunded|nobody decided|withdrawn/.exec(text)?.[0]).sort();
      expect(kinds).toEqual(["nobody decided", "refunded", "withdrawn", "withdrawn", "withdrawn"]);
      expect(await ran()).toHaveLength(1);
    });

    test("after a denial, 20 resubmissions get the note and interrupt nobody", async () => {
      const { turn, ran, asks, actions } = await start();
      const first = turn([refund(1, 500)]);
      await decide((await asks(1))[0], "deny", { note: "Never this order." });
      const told = [...(await first), ...(await turn(Array.from({ length: 20 }, () => refund(1, 500))))];
      expect(told).toEqual(Array(21).fill(expect.stringMatching(/Never this order[\s\S]*Do not retry/)));
      expect((await actions()).filter(({ route }) => route === "ask")).toHaveLength(1);
      expect(await ran()).toEqual([]);
    });

    test("arguments survive exactly, or the call does not run", async () => {
      const { turn, ran, asks, actions } = await start();
      const odd = refund(1, 0.1, {
        extra: { text: `\u0000\ud800\u202e😀"\\\r\n${"x".repeat(200_000)}tail`, list: [null, 1e-7] },
      });
      await turn([odd]);
      expect(await ran()).toEqual([odd.args]);
      expect((await actions())[0].args).toEqual(odd.args);

      const told = turn([refund(2, 500), refund(3, 500)]);
      const edits = ['{"order":9007199254740993,"amount":1}', '{"order":3,"amount":1,"extra":{"__proto__":{"a":1}}}'];
      for (const [index, { id }] of (await asks(2)).entries())
        await sayso.reviewer.ok(`/actions/${id}/decision`, `{"decision":"approve","args":${edits[index]}}`);
      const [big] = await told;
      const edited = (await ran()).slice(1);
      expect(JSON.stringify(edited.find(({ order }) => order === 3))).toBe(edits[1]);
      expect(edited.filter(({ order }) => order !== 3)).toEqual(
        driver.roundsNumbers ? [] : [{ order: 9007199254740993n, amount: 1 }],
      );
      expect(big).toMatch(driver.roundsNumbers ? /not run|error/i : /refunded 1$/);
    });

    test("no outage or odd reply runs a tool, at submission or at redemption", async () => {
      const { front, turn, ran, asks } = await behindFront({ retries: 0 });
      for (const [name, fault] of Object.entries(BAD_REPLIES)) {
        front.fault = fault;
        expect((await turn([refund(1, 5)]))[0], name).toMatch(NOT_RUN);
      }
      const atRedemption = [...Object.values(BAD_REPLIES), altered({ id: "act_other" })];
      const told = turn(
        atRedemption.map((_, order) => refund(order, 500)),
        { retry: false },
      );
      front.fault = (path, real) => (path.endsWith("/redeem") ? atRedemption.pop()(path, real) : undefined);
      for (const ask of await asks(atRedemption.length)) await decide(ask, "approve");
      for (const text of await told) expect(text).toMatch(NOT_RUN);
      expect([atRedemption, await ran()]).toEqual([[], []]);

      front.fault = undefined;
      await turn([refund(99, 5)]);
      expect(await ran()).toEqual([{ order: 99, amount: 5 }]);
    });

    test("nor does a server that hangs, or is down", async () => {
      const { front, turn, ran } = await behindFront({ retries: 0, timeoutSeconds: 0.3 });
      front.fault = () => "hang";
      expect((await turn([refund(1, 5)]))[0]).toMatch(/did not answer in time/);
      front.close();
      expect((await turn([refund(1, 5)]))[0]).toMatch(/cannot be reached/);
      expect(await ran()).toEqual([]);
    });

    test("lost replies make no second action, and no second run", async () => {
      const { front, turn, ran, asks, actions, outcomes } = await behindFront();
      const dropped = new Set();
      front.fault = async (path, real) => {
        const kind = /(actions|redeem|outcome)$/.exec(path)?.[0];
        if (!kind || dropped.has(kind)) return undefined;
        dropped.add(kind);
        await real();
        return "drop";
      };
      const told = turn([refund(1, 500)]);
      await decide((await asks(1))[0], "approve");
      expect((await told)[0]).toMatch(/refunded 500$/);
      dropped.delete("actions");
      await turn([refund(2, 5)]);
      expect([(await ran()).length, (await actions()).length, dropped.size]).toEqual([2, 2, 3]);
      expect((await outcomes(2)).flatMap(({ flags }) => flags)).toEqual([]);
    });

    test.skipIf(driver.hasNoCallIds)("one call that is delivered twice runs once", async () => {
      const { turn, ran, asks, actions } = await start();
      const calls = [refund(1, 500), refund(2, 5)];
      const both = Promise.all([turn(calls), turn(calls)]);
      await decide((await asks(1))[0], "approve");
      await both;
      expect(await turn(calls)).toEqual(Array(2).fill(expect.stringMatching(/already (been )?run once/)));
      expect([(await ran()).length, (await actions()).length]).toEqual([2, 2]);
    });

    test.runIf(driver.resumeElsewhere)(
      "a suspended run resumes in another process, and twice runs nothing twice",
      async () => {
        const { suspend, resume, ran, asks, actions, outcomes, settings } = await start({ suspend: true });
        const calls = [refund(1, 500), refund(2, 500), refund(3, 5)];
        const saved = await suspend(calls);
        const [a, b] = await asks(2);
        await outcomes(1);
        expect(await ran()).toEqual([{ order: 3, amount: 5 }]);
        await decide(a, "approve", { args: { order: 1, amount: 50 } });
        await decide(b, "deny", { note: "Not this one." });

        const elsewhere = await driver.resumeElsewhere(settings, saved, calls);
        expect(elsewhere.ran).toEqual([{ order: 1, amount: 50 }]);
        const others = [expect.stringMatching(/denied.*Not this one/), expect.stringMatching(/refunded 5$/)];
        expect(elsewhere.told).toEqual([expect.stringMatching(/edited[\s\S]*refunded 50$/), ...others]);
        expect(await resume(saved, calls)).toEqual([
          expect.stringMatching(/already run once.*refunded 50$/),
          ...others,
        ]);
        expect([(await ran()).length, (await actions()).length]).toEqual([1, 3]);
      },
    );
  });

  test("every client's three Asks outlive a kill -9, and the one that is then approved runs once", async () => {
    const env = { SAYSO_DATA: await newDataFolder(), SAYSO_GUARD_URL: sayso.guard.url };
    const args = ["--port", String(await freePort()), "--no-console"];
    let server = await serve(env, args);
    onTestFinished(async () => {
      await server.stop();
      rmSync(env.SAYSO_DATA, { recursive: true });
    });
    const own = { url: server.url, ...(await callers(server.url, readOwnerFile(env.SAYSO_DATA).token)) };
    const waiting = [];
    for (const driver of drivers) {
      const agent = await stage(own, driver);
      const told = agent.turn([1, 2, 3].map((order) => refund(order, 500)));
      waiting.push({ name: driver.name, ran: agent.ran, told, asks: await agent.asks(3) });
    }
    await server.stop("SIGKILL");
    server = await serve(env, args);
    for (const { asks } of waiting)
      for (const ask of asks) await own.reviewer.decide(ask, ask.args.order === 2 ? "approve" : "deny");
    for (const { name, told, ran } of waiting) {
      expect(
        (await told).map((text) => /denied|refunded/.exec(text)?.[0]),
        name,
      ).toEqual(["denied", "refunded", "denied"]);
      expect(await ran(), name).toEqual([{ order: 2, amount: 500 }]);
    }
  }, 180_000);
  return () => sayso;
}
