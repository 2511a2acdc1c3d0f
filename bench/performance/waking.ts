import { setTimeout as sleep } from "node:timers/promises";
import { timed } from "../timing";
import { percentile, report } from "./figures";
import { type Database, type RunningSayso, withSayso } from "./processes";

const WAITING = 2_000;
const SAMPLES = 300;
/** Long enough for a long poll to reach the server. */
const SETTLE_MS = 15;

/** An Ask with its long poll open. */
async function waitingAsk({ agent }: RunningSayso): Promise<{ id: string; woken: Promise<unknown> }> {
  const action = { tool: "refund", args: { order: 1009, amount: 60 } };
  const { id } = await agent("/actions", { service: "billing", action, ask: { question: "Refund order 1009?" } });
  return { id, woken: agent(`/actions/${id}?wait=600`).catch(() => {}) };
}

/** From sending the decision until the agent's long poll returns. */
async function wakeTimes(sayso: RunningSayso, count: number): Promise<number[]> {
  const times: number[] = [];
  while (times.length < count) {
    const { id, woken } = await waitingAsk(sayso);
    await sleep(SETTLE_MS);
    const decided = sayso.admin(`/actions/${id}/decision`, { decision: "approve" });
    times.push(await timed(() => woken));
    await decided;
  }
  return times;
}

export function waking(database: Database): Promise<void> {
  return withSayso(database, async (sayso) => {
    await wakeTimes(sayso, SAMPLES / 5);
    const alone = await wakeTimes(sayso, SAMPLES);
    for (let n = 0; n < WAITING; n += 8) await Promise.all(Array.from({ length: 8 }, () => waitingAsk(sayso)));
    report({
      measure: `Decision to woken agent, ${WAITING} waiting, 99th percentile`,
      database: database.name,
      unit: "ms",
      figure: percentile(await wakeTimes(sayso, SAMPLES), 0.99),
      against: percentile(alone, 0.99),
      of: "one waiting",
      target: { atMost: 3 },
    });
  });
}
