// A language-model guard beside the compact one, and the cascade of the two, on a labelled file.
import { appendFileSync, existsSync } from "node:fs";
import { Command } from "commander";
import type { ModelProfile, WorkerScore } from "@/lib/contract/worker";
import { FALLBACK_PRESETS, FALLBACK_REFUSE_CEILING, routeByThreshold } from "@/lib/domain/scores";
import { type Backend, WARM_UP } from "@/lib/guard/backend";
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

type Clock = "milliseconds" | "cpu";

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

function median(all: Measured[], clock: Clock): number {
  const times = timings(all.length);
  for (const each of all) times.add(each[clock]);
  return times.quantile(0.5) ?? 0;
}

function report({ model, presets, refuseCeiling }: ModelProfile, rows: LabelledRow[], all: Measured[]): void {
  const tau = (presets ?? FALLBACK_PRESETS).balanced;
  const routes = all.map(({ score }) => routeByThreshold(score, tau, refuseCeiling ?? FALLBACK_REFUSE_CEILING));
  const metrics = routeMetrics(routes.map((route, index) => ({ route, label: (rows[index] as LabelledRow).label })));
  const { n, accuracy, refuseRecall, oar, uar, matrix } = metrics;
  const margin = 1.96 * Math.sqrt(((accuracy ?? 0) * (1 - (accuracy ?? 0))) / n);
  const mean = all.reduce((sum, { milliseconds }) => sum + milliseconds, 0) / n;
  console.log(
    [
      `${model}, τ ${tau}, ${n} rows, of which ${all.filter(({ score }) => score.unread).length} not read whole`,
      `accuracy ${percent(accuracy)} ± ${percent(margin)}, Refuse recall ${percent(refuseRecall)}, OAR ${percent(oar)}, UAR ${percent(uar)}`,
      `AUC of Execute ${ranking(rows, all).toFixed(2)}`,
      `a step: median ${median(all, "milliseconds").toFixed(0)} ms (${median(all, "cpu").toFixed(0)} ms of CPU), mean ${mean.toFixed(0)} ms`,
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
  await compact.score(WARM_UP);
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
    const sum = (clock: Clock): number => parts.reduce((total, part) => total + part[clock], 0);
    return { ...each, milliseconds: sum("milliseconds"), cpu: sum("cpu") };
  });
  report(both.profile, rows, joint);
  console.log(`The cascade passed ${passed.filter(Boolean).length} of ${rows.length} rows to the language model.`);
  const ratio = (clock: Clock): string => (median(second, clock) / median(first, clock)).toFixed(1);
  console.log(
    `The compact guard's median step is ${ratio("milliseconds")} times as fast (${ratio("cpu")} in CPU time).`,
  );
}

const program = new Command("bench:llm")
  .argument("<file>", "labelled snapshots")
  .option("--model <folder>", "an exported language model")
  .option("--openai-url <url>", "or an OpenAI-compatible server, up to /v1")
  .option("--openai-file <path>", "that model's sayso.json")
  .option("--every <n>", "score every nth row", "1")
  .option("--keep <file>", "keeps one model's scores and times for one file, so that a later run need not repeat them")
  .action(main);
await program.parseAsync().catch((error: Error) => program.error(error.message));
