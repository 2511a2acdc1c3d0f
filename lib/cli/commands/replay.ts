import type { Command } from "commander";
import { Sayso } from "@/lib/client";
import { showInvisible } from "@/lib/domain/invisible";
import { ROUTES, type Route } from "@/lib/domain/scores";
import { readRecordedRuns } from "../recorded-runs";
import { type ReplayedStep, type ReplayOptions, replayRun } from "../replay-run";
import { say } from "../terminal";

type Tally = Record<"calls" | Route, number>;

/** In shadow mode, the route that it would have had. */
const routeOf = ({ action }: ReplayedStep): Route => action.wouldRoute ?? action.route;

function tally(steps: ReplayedStep[]): Tally {
  const count = (route: Route): number => steps.filter((step) => routeOf(step) === route).length;
  return { calls: steps.length, execute: count("execute"), ask: count("ask"), refuse: count("refuse") };
}

function tableRow(name: string, counts: Tally): string {
  const cells = ROUTES.map((route) =>
    `${counts[route]} (${((100 * counts[route]) / (counts.calls || 1)).toFixed(1)}%)`.padStart(15),
  );
  return showInvisible(name).padEnd(10) + String(counts.calls).padStart(7) + cells.join("");
}

async function replay(file: string, options: ReplayOptions & { persona?: string; json?: boolean }): Promise<void> {
  const runs = readRecordedRuns(file);
  const client = new Sayso({ persona: options.persona });
  const steps: ReplayedStep[] = [];
  for (const [index, run] of runs.entries()) {
    steps.push(
      ...(await replayRun(client, run, { ...options, onAsk: ({ url }) => say(`Waiting for a reviewer: ${url}`) })),
    );
    if ((index + 1) % 20 === 0) say(`Played ${index + 1} of ${runs.length} runs.`);
  }
  const kinds = [...new Set(steps.map(({ kind }) => kind))].map(
    (kind) => [kind, tally(steps.filter((step) => step.kind === kind))] as const,
  );
  const medianMs = steps.map(({ ms }) => ms).sort((a, b) => a - b)[Math.floor(steps.length / 2)] ?? 0;
  const total = tally(steps);
  if (options.json) {
    const rows = steps.map((each) => ({
      run: each.run,
      step: each.step,
      kind: each.kind,
      id: each.action.id,
      tool: each.action.tool,
      route: routeOf(each),
    }));
    return console.log(
      JSON.stringify({ runs: runs.length, ...total, kinds: Object.fromEntries(kinds), medianMs, rows }),
    );
  }
  console.log(`${"calls".padStart(17)}${ROUTES.map((route) => route.padStart(15)).join("")}`);
  for (const [name, counts] of [...kinds, ["all", total] as const]) console.log(tableRow(name, counts));
  console.log(`\n${runs.length} runs. Median time from request to route: ${medianMs.toFixed(1)} ms.`);
  if (total.ask > 0 && !options.wait) say(`The Asks are waiting at ${client.connection.url}/inbox`);
}

export function register(program: Command): void {
  program
    .command("replay <file>")
    .description("play recorded runs against a running server, as the agent of SAYSO_KEY")
    .option("--wait", "wait for a reviewer at each Ask, instead of leaving it in the inbox")
    .option("--no-task", "leave each run's task out")
    .option("--persona <name>", "whose memory applies")
    .option("--json", "print the result as JSON")
    .action(replay);
}
