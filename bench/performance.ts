// Usage: npm run bench -- RUNS.jsonl [--only PARTS] [--database embedded|postgres] [--actions N] [--stored N]
// [--model FOLDER]
// The whole product against its speed and memory targets, with the real guard. docs/performance.md has the method.
import { parseArgs } from "node:util";
import { readRecordedRuns } from "@/lib/cli/recorded-runs";
import { growth } from "./performance/growth";
import { guards } from "./performance/guards";
import { longRun } from "./performance/long-run";
import { memory } from "./performance/memory";
import { type Database, withDatabase } from "./performance/processes";
import { scale } from "./performance/scale";
import { latency, throughput } from "./performance/speed";
import { warmStart } from "./performance/start";
import { waking } from "./performance/waking";

const {
  values,
  positionals: [file],
} = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: "string" },
    database: { type: "string" },
    model: { type: "string" },
    actions: { type: "string", default: "50000" },
    stored: { type: "string", default: "1000000" },
  },
});
if (!file) throw new Error("Name a file of recorded runs, as `sayso replay` reads them.");
if (values.only?.includes("guards") && !values.model) throw new Error("--model must name an exported language model.");
const runs = readRecordedRuns(file);

const PARTS: Record<string, (database: Database) => Promise<void>> = {
  latency: (database) => latency(database, runs),
  throughput: (database) => throughput(database, runs),
  "long-run": (database) => longRun(database, runs),
  growth: (database) => growth(database, runs),
  waking,
  start: warmStart,
  memory: async (database) => (database.url ? undefined : memory(database, runs, Number(values.actions))),
  scale: async (database) => (database.url ? scale(runs, Number(values.stored)) : undefined),
  guards: async (database) => (database.url || !values.model ? undefined : guards(runs, values.model)),
};

console.log("| Measure | Database | Figure | Against | Ratio | Target | Holds |\n|---|---|---|---|---|---|---|");
for (const name of values.only?.split(",") ?? Object.keys(PARTS)) {
  const part = PARTS[name];
  if (!part) throw new Error(`--only takes ${Object.keys(PARTS).join(", ")}.`);
  for (const kind of values.database ? [values.database] : ["embedded", "postgres"]) await withDatabase(kind, part);
}
