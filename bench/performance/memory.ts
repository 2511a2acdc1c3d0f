import { execFileSync } from "node:child_process";
import type { RecordedRun } from "@/lib/cli/recorded-runs";
import { percentile, report } from "./figures";
import { type Database, withSayso } from "./processes";
import { disguised, playTogether } from "./traffic";

const [LIMIT_MB, WORKER_LIMIT_MB] = [1_200, 600];
const AGENTS = 8;
/** The runs are played again and again, and are new to the guard this often. */
const NEW_EVERY = 5;

/** The resident memory of a process and its children, or of its children alone. */
function megabytes(pid: number, withParent = true): number {
  const rows = execFileSync("ps", ["-A", "-o", "pid=,ppid=,rss="], { encoding: "utf8" }).trim().split("\n");
  return rows
    .map((row) => row.trim().split(/\s+/).map(Number))
    .reduce(
      (sum, [own, parent, kilobytes = 0]) =>
        sum + ((withParent && own === pid) || parent === pid ? kilobytes / 1024 : 0),
      0,
    );
}

export function memory(database: Database, runs: RecordedRun[], actions: number): Promise<void> {
  return withSayso(database, async ({ url, pid, agent }) => {
    await fetch(`${url}/sign-in`);
    const idle = megabytes(pid);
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
      samples.push(megabytes(pid));
      worker = Math.max(worker, megabytes(pid, false));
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
