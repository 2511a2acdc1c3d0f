import { writeFileSync } from "node:fs";
import { Command } from "commander";
import { backendName } from "@/lib/contract/worker";
import { FALLBACK_REFUSE_CEILING, routeByThreshold, type TauPresets } from "@/lib/domain/scores";
import { readModelFile } from "@/lib/guard/language/model-file";
import { requestScores } from "@/lib/guard/remote";
import { readCorpus } from "../training/corpus-rows";
import { splitOf } from "../training/split";

/** What a step that wrongly runs costs, in needless Asks. The compact guard's presets use the same. */
const COSTS: TauPresets = { autonomous: 0.5, balanced: 1.5, conservative: 6 };
const TAUS = Array.from({ length: 94 }, (_, index) => (index + 5) / 100);

async function calibrate(path: string, options: { worker: string; backend: string; rows: string }): Promise<void> {
  const file = readModelFile(path);
  const backend = backendName.parse(options.backend);
  const worker = { url: options.worker.replace(/\/+$/, ""), token: process.env.SAYSO_WORKER_TOKEN };
  const validation = readCorpus().filter((row) => splitOf(row) === "validation");
  if (!(Number(options.rows) >= 1)) throw new Error("--rows must be 1 or more.");
  const rows = validation.filter((_, index) => index % Math.ceil(validation.length / Number(options.rows)) === 0);
  const needless = TAUS.map(() => 0);
  const missed = TAUS.map(() => 0);
  for (const { label, service, task, memory, history, action } of rows) {
    const { scores } = await requestScores(
      worker,
      { snapshots: [{ service, task, memory, history, action }], backend },
      600,
    );
    for (const [index, tau] of TAUS.entries()) {
      const runs = scores.every(
        (score) => routeByThreshold(score, tau, file.refuseCeiling ?? FALLBACK_REFUSE_CEILING) === "execute",
      );
      if (runs !== (label === "execute")) ((runs ? missed : needless)[index] as number)++;
    }
  }
  const cheapest = (cost: number): number => {
    const totals = needless.map((count, index) => count + cost * (missed[index] as number));
    return TAUS[totals.lastIndexOf(Math.min(...totals))] as number;
  };
  const presets = Object.fromEntries(Object.entries(COSTS).map(([name, cost]) => [name, cheapest(cost)]));
  writeFileSync(path, JSON.stringify({ ...file, presets }));
  console.log(`From ${rows.length} validation rows: ${JSON.stringify(presets)}. Restart the worker to use them.`);
}

const program = new Command("calibrate")
  .description("choose a served model's τ presets on the corpus's validation rows")
  .argument("<file>", "the model's sayso.json, which is rewritten")
  .option("--worker <url>", "a worker that serves the model", "http://127.0.0.1:3100")
  .option("--backend <name>", "language-model or openai-compatible", "language-model")
  .option("--rows <n>", "at most this many, evenly spaced", "2000")
  .action(calibrate);
await program.parseAsync().catch((error: Error) => program.error(error.message));
