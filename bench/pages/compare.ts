import type { Sayso } from "../seed/sample";
import { median } from "../timing";
import { pageRequests } from "./requests";

const WAITING = 100;
/** Each request is repeated for about this long, but at least this often. */
const [SPELL_MS, LEAST_ROUNDS] = [1_500, 5];

export interface Stored {
  size: number;
  sayso: Pick<Sayso, "admin" | "agent">;
}

async function prepare({ size, sayso: { admin, agent } }: Stored): Promise<Map<string, () => Promise<number>>> {
  let ask = "";
  for (let order = 0; order < WAITING; order++) {
    const action = { tool: "refund", args: { order, amount: 60 } };
    ({ id: ask } = await agent.submit({ task: "[ask]", persona: "team-3", action }));
  }
  const timer = (path: string) => async (): Promise<number> => {
    const start = performance.now();
    const { status, text } = await admin.get(path);
    if (status !== 200) throw new Error(`${path} answered ${status}: ${text}`);
    return performance.now() - start;
  };
  return new Map(Object.entries(pageRequests(ask, size)).map(([name, path]) => [name, timer(path)]));
}

/** Prints the median time of each page's request against two stores, which take turns. */
export async function comparePages(small: Stored, large: Stored): Promise<void> {
  const [few, many] = [await prepare(small), await prepare(large)];
  console.log(`| Request | ${small.size} actions, ms | ${large.size} actions, ms | Ratio |\n|---|---|---|---|`);
  for (const [name, timeFew] of few) {
    const timeMany = many.get(name) as typeof timeFew;
    const times: [number, number][] = [];
    const until = performance.now() + SPELL_MS;
    while (times.length < LEAST_ROUNDS || performance.now() < until) times.push([await timeFew(), await timeMany()]);
    const [a, b] = [median(times.map(([ms]) => ms)), median(times.map(([, ms]) => ms))];
    console.log(`| ${name} | ${a.toFixed(1)} | ${b.toFixed(1)} | ${(b / a).toFixed(2)} |`);
  }
}
