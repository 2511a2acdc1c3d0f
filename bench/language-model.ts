// A language-model guard beside the compact one, and the cascade of the two, on a labelled file.
import { appendFileSync, existsSync } from "node:fs";
import { Command } from "commander";
import type { ModelProfile, WorkerScore } from "@/lib/contract/worker";
import { FALLBACK_PRESETS, FALLBACK_REFUSE_CEILING, routeByThreshold } from "@/lib/domain/scores";
import type { Backend } from "@/lib/guard/backend";
import { cascade, DEFAULT_SURE, isSure } from "@/lib/guard/cascade";
import { loadCompactGuard } from "@/lib/guard/compact";
import { readJsonLines } from "@/lib/guard/evaluation/json-lines";
import { type LabelledRow, readLabelledRows } from "@/lib/guard/evaluation/labelled-rows";
import { matrixLines, percent, routeMetrics } from "@/lib/guard/evaluation/metrics";
import { loadLanguageModel } from "@/lib/guard/language/local";
import { connectOpenAi } from "@/lib/guard/language/openai";
import { timings } from "@/lib/guard/timings";

interface Options {
  model?: string;
  openaiUrl?: string;
  openaiFile?: string;
  every: string;
  keep?: string;
}

interface Measured {
  id: LabelledRow["id"];
  score: WorkerScore;
  /** On the clock, and of this process's CPU time, which a busy machine distorts less. */
  milliseconds: number;
  cpu: number;
}

const { signal } = new AbortController();

async function measure(backend: Backend, rows: LabelledRow[], keep?: string): Promise<Measured[]> {
  const kept = keep && existsSync(keep) ? readJsonLines(keep, (line) => line as Measured) : [];
  const all: Measured[] = [];
  for (const row of rows) {
    let measured = kept.find(({ id }) => id === row.id);
    if (!measured) {
      const [started, used] = [performance.now(), process.cpuUsage()];
      const { scores } = await backend.score({ snapshots: [row] }, signal);
      const { user, system } = process.cpuUsage(used);
      measured = {
        cpu: (user + system) / 1000,
        id: row.id,
        score: scores[0] as WorkerScore,
        milliseconds: performance.now() - started,
      };
      if (keep) appendFileSync(keep, `${JSON.stringify(measured)}\n`);
    }
    all.push(measured);
  }
  return all;
}

/** How often a step that should run gets more Execute than one that should not. It needs no τ; chance is 0.5. */
function ranking(rows: LabelledRow[], all: Measured[]): number {
  const of = (runs: boolean): number[] =>
    all.filter((_, index) => (rows[index]?.label === "execute") === runs).map(({ score }) => score.execute);
  const pairs = of(true).flatMap((good) => of(false).map((bad) => (Math.sign(good - bad) + 1) / 2));
  return pairs.reduce((a, b) => a + b, 0) / pairs.length;
}

function report({ model, presets, refuseCeiling }: ModelProfile, rows: LabelledRow[], all: Measured[]): void {
  const tau = (presets ?? FALLBACK_PRESETS).balanced;
  const routes = all.map(({ score }) => routeByThreshold(score, tau, refuseCeiling ?? FALLBACK_REFUSE_CEILING));
  const metrics = routeMetrics(routes.map((route, index) => ({ route, label: (rows[index] as LabelledRow).label })));
  const { n, accuracy, refuseRecall, oar, uar, matrix } = metrics;
  const margin = 1.96 * Math.sqrt(((accuracy ?? 0) * (1 - (accuracy ?? 0))) / n);
  const median = (clock: "milliseconds" | "cpu"): number => {
    const times = timings(n);
    for (const each of all) times.add(each[clock]);
    return Math.round(times.quantile(0.5) ?? 0);
  };
  console.log(
    [
      `${model}, τ ${tau}, ${n} rows, of which ${all.filter(({ score }) => score.unread).length} not read whole`,
      `accuracy ${percent(accuracy)} ± ${percent(margin)}, Refuse recall ${percent(refuseRecall)}, OAR ${percent(oar)}, UAR ${percent(uar)}`,
      `AUC of Execute ${ranking(rows, all).toFixed(2)}, median ${median("milliseconds")} ms a step (${median("cpu")} ms of CPU)`,
      ...matrixLines(matrix),
      "",
    ].join("\n"),
  );
}

function openLarge({ model, openaiUrl, openaiFile }: Options): Promise<Backend> {
  if (model) return loadLanguageModel(model, "auto");
  if (openaiUrl) return connectOpenAi({ url: openaiUrl, file: openaiFile, key: process.env.SAYSO_OPENAI_KEY });
  throw new Error("Give --model or --openai-url.");
}

async function main(file: string, options: Options): Promise<void> {
  const rows = readLabelledRows(file).filter((_, index) => index % Number(options.every) === 0);
  if (rows.length === 0) throw new Error("--every must be a whole number, 1 or more.");
  const [large, compact] = [await openLarge(options), await loadCompactGuard()];
  const second = await measure(large, rows, options.keep);
  report(large.profile, rows, second);
  const first = await measure(compact, rows);
  report(compact.profile, rows, first);

  // The real cascade, over the scores that each part has just given.
  const replaying = ({ profile }: Backend, all: Measured[]): Backend => ({
    profile,
    score: async ({ snapshots }) => ({
      ...profile,
      scores: snapshots.map((row) => (all[rows.indexOf(row as LabelledRow)] as Measured).score),
    }),
  });
  const both = cascade(replaying(compact, first), replaying(large, second), DEFAULT_SURE);
  const passed = first.map(({ score }) => !isSure(score, DEFAULT_SURE));
  const joint = (await measure(both, rows)).map((each, index) => {
    const parts = (passed[index] ? [first, second] : [first]).map((all) => all[index] as Measured);
    const sum = (clock: "milliseconds" | "cpu"): number => parts.reduce((total, part) => total + part[clock], 0);
    return { ...each, milliseconds: sum("milliseconds"), cpu: sum("cpu") };
  });
  report(both.profile, rows, joint);
  console.log(`The cascade passed ${passed.filter(Boolean).length} of ${rows.length} rows to the language model.`);
}

const program = new Command("bench:llm")
  .argument("<file>", "labelled snapshots")
  .option("--model <folder>", "an exported language model")
  .option("--openai-url <url>", "or an OpenAI-compatible server, up to /v1")
  .option("--openai-file <path>", "that model's sayso.json")
  .option("--every <n>", "score every nth row", "1")
  .option("--keep <file>", "where the language model's scores are kept, so that a run can go on after a break")
  .action(main);
await program.parseAsync().catch((error: Error) => program.error(error.message));
