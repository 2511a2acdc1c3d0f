import { execFileSync } from "node:child_process";
import type { RecordedRun } from "@/lib/cli/recorded-runs";
import { percentile, report } from "./figures";
import { type Database, withSayso } from "./processes";
import { disguised, playTogether } from "./traffic";

const [LIMIT_MB, WORKER_LIMIT_MB] = [1_200, 600];
const AGENTS = 8;
/** The runs are played again and again, and are new to the guard this often. */
const NEW_EVERY = 5;

/** The resident memory of a server with its children, and of its children alone. */
function megabytes(pid: number): { total: number; worker: number } {
  const lines = execFileSync("ps", ["-A", "-o", "pid=,ppid=,rss="], { encoding: "utf8" }).trim().split("\n");
  const rows = lines.map((line) => line.trim().split(/\s+/).map(Number));
  const sumOf = (some: number[][]): number => some.reduce((sum, [, , kilobytes = 0]) => sum + kilobytes / 1024, 0);
  const worker = sumOf(rows.filter(([, parent]) => parent === pid));
  return { total: worker + sumOf(rows.filter(([own]) => own === pid)), worker };
}

export function memory(database: Database, runs: RecordedRun[], actions: number): Promise<void> {
  return withSayso(database, async ({ url, pid, agent }) => {
    await fetch(`${url}/sign-in`);
    const idle = megabytes(pid).total;
    const passes = Math.ceil(actions / runs.flatMap(({ steps }) => steps).length);
    const samples: number[] = [];
    let worker = 0;
    for (let pass = 0; pass < passes; pass++) {
      const shift = Math.floor(pass / NEW_EVERY) * 37;
      await playTogether(
        agent,
        runs.map((run) => disguised(run, shift)),
        AGENTS,
      );
      const used = megabytes(pid);
      samples.push(used.total);
      worker = Math.max(worker, used.worker);
    }
    const fifth = (n: number): number =>
      percentile(samples.slice(Math.floor(((n - 1) * passes) / 5), Math.ceil((n * passes) / 5)), 0.5);
    const row = { database: database.name, unit: "MB", against: LIMIT_MB, of: "the limit", target: { atMost: 1 } };
    report({ ...row, measure: "Memory of server and worker, idle", figure: idle });
    report({ ...row, measure: `The same, at its most in ${actions} actions`, figure: Math.max(...samples) });
    report({
      ...row,
      measure: "The same, in the last fifth of them",
      figure: fifth(5),
      against: fifth(2),
      of: "the second fifth",
      target: { atMost: 1.1 },
    });
    report({ ...row, measure: "Memory of the worker, at its most", figure: worker, against: WORKER_LIMIT_MB });
  });
}
