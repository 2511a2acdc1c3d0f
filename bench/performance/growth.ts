import type { RecordedRun } from "@/lib/cli/recorded-runs";
import { timed } from "../timing";
import { percentile, report } from "./figures";
import { type Database, withSayso } from "./processes";
import { disguised, warmUp } from "./traffic";

const FACTOR = 4;
const ROUNDS = 3;

/** Whether time grows faster than the input, from the largest of real use to four times that. */
export function growth(database: Database, runs: RecordedRun[]): Promise<void> {
  return withSayso(database, async ({ agent }) => {
    await warmUp(agent, runs);
    let shift = 0;
    const steps = (count: number): RecordedRun["steps"] => {
      const all: RecordedRun["steps"] = [];
      while (all.length < count) all.push(...runs.flatMap((run) => disguised(run, ++shift).steps));
      return all.slice(0, count);
    };
    const submit = (action: object, history?: object[]) => () =>
      agent("/actions", { service: "shop", action, history });
    const inputs: [string, number, (size: number) => () => Promise<unknown>][] = [
      [
        "kB of argument",
        1_000,
        (size) =>
          submit({
            tool: "write_file",
            args: { path: "orders.json", content: JSON.stringify(steps(size * 3)).slice(0, size * 1_000) },
          }),
      ],
      ["steps of history", 1_000, (size) => submit({ tool: "get_order", args: { id: `#W${shift}` } }, steps(size))],
      [
        "calls at once",
        200,
        (size) => {
          const calls = steps(size).map(({ tool, args }) => submit({ tool, args }));
          return () => Promise.all(calls.map((call) => call()));
        },
      ],
    ];
    for (const [name, size, prepare] of inputs) {
      const [small, large]: [number[], number[]] = [[], []];
      for (let round = 0; round < ROUNDS; round++) {
        small.push(await timed(prepare(size)));
        large.push(await timed(prepare(size * FACTOR)));
      }
      report({
        measure: `${size * FACTOR} ${name}`,
        database: database.name,
        unit: "ms",
        figure: percentile(large, 0.5),
        against: percentile(small, 0.5),
        of: String(size),
        target: { atMost: FACTOR },
      });
    }
  });
}
