import { randomUUID } from "node:crypto";
import { expect, onTestFinished, vi } from "vitest";
import { unique } from "@/test/support/caller";
import { ASK, EXECUTE, REFUSE } from "@/test/support/scripted-guard";

export const TASK = "Refund the duplicate charge.";

/** Order 666 is refused, and 100 or more is an Ask. */
export const byAmount = ({ action: { args } }) => (args.order === 666 ? REFUSE : args.amount >= 100 ? ASK : EXECUTE);

/** A model's call of the refund tool. */
export const refund = (order, amount, more = {}) => ({ id: `call_${randomUUID()}`, args: { order, amount, ...more } });

export const eventually = (check) => vi.waitFor(check, { timeout: 40_000, interval: 40 });

/** A service of this test's own, as its reviewer sees it. */
export function desk({ reviewer }, service = unique("billing")) {
  const list = async (query = "") => {
    const { items } = (await reviewer.get(`/actions?service=${service}${query}`)).body;
    return Promise.all(items.reverse().map(async ({ id }) => (await reviewer.get(`/actions/${id}`)).body));
  };
  return {
    service,
    actions: list,
    /** The pending Asks, once there are that many, by order. */
    asks: (count) =>
      eventually(async () => {
        const asks = await list("&status=pending");
        expect(asks).toHaveLength(count);
        return asks.sort((a, b) => a.args.order - b.args.order);
      }),
    outcomes: (count) =>
      eventually(async () => {
        const outcomes = (await list()).flatMap(({ outcome }) => outcome ?? []);
        expect(outcomes).toHaveLength(count);
        return outcomes;
      }),
  };
}

/**
 * Starts a driver's agent for one test. `turn(calls)` has its model make those calls at once, and gives what the model
 * was then told of each. `ran()` gives the arguments that the tool has received.
 */
export async function stage(sayso, driver, settings = {}) {
  const seen = desk(sayso);
  const all = {
    url: sayso.url,
    key: sayso.agent.key,
    service: seen.service,
    run: unique("run"),
    task: TASK,
    ...settings,
  };
  const agent = await driver.start(all);
  onTestFinished(() => agent.close?.());
  return { ...seen, ...agent, settings: all };
}

/** The settings of a driver whose client is another process. */
export function environmentOf({ url, key, retries = 4, timeoutSeconds = 30 }) {
  return { SAYSO_URL: url, SAYSO_KEY: key, SAYSO_RETRIES: String(retries), SAYSO_TIMEOUT: String(timeoutSeconds) };
}
