import { type Command, InvalidArgumentError } from "commander";
import type { ScoreReply, ScoreRequest } from "@/lib/contract/worker";
import { showInvisible } from "@/lib/domain/invisible";
import { FALLBACK_PRESETS, FALLBACK_REFUSE_CEILING, routeByThreshold } from "@/lib/domain/scores";
import { readLabelledRows } from "@/lib/guard/evaluation/labelled-rows";
import { matrixLines, percent, routeMetrics } from "@/lib/guard/evaluation/metrics";
import { requestProfile, requestScores } from "@/lib/guard/remote";
import { readConfig } from "@/lib/server/config";
import { downloadBar, say } from "../terminal";

/** Small enough for a language model to answer within the deadline. */
const BATCH = 8;
const BATCH_SECONDS = 300;

function parseTau(text: string): number {
  const tau = Number(text);
  if (text.trim() === "" || !(tau >= 0 && tau <= 1)) throw new InvalidArgumentError("It must be a number from 0 to 1.");
  return tau;
}

async function openGuard(): Promise<(request: ScoreRequest) => Promise<ScoreReply>> {
  const { guardUrls, workerToken } = readConfig(process.env);
  const url = guardUrls?.[0];
  if (!url) {
    const { loadCompactGuard } = await import("@/lib/guard/compact");
    return (await loadCompactGuard({ onProgress: downloadBar() })).score;
  }
  const worker = { url, token: workerToken };
  const profile = await requestProfile(worker).catch(() => ({}));
  return async (request) => {
    const reply = await requestScores(worker, request, BATCH_SECONDS).catch((error: Error) => {
      throw new Error(`The guard in SAYSO_GUARD_URL gave no scores: ${error.message}.`);
    });
    return { ...profile, ...reply };
  };
}

async function evaluate(file: string, options: { tau?: number; json?: boolean }): Promise<void> {
  const labelled = readLabelledRows(file);
  const score = await openGuard();
  const replies: ScoreReply[] = [];
  for (let start = 0; start < labelled.length; start += BATCH) {
    const snapshots = labelled.slice(start, start + BATCH).map(({ id: _id, label: _label, ...snapshot }) => snapshot);
    replies.push(await score({ snapshots }));
    if (start > 0 && start % (25 * BATCH) === 0) say(`Scored ${start} of ${labelled.length} rows`);
  }
  const { model, presets = FALLBACK_PRESETS, refuseCeiling = FALLBACK_REFUSE_CEILING } = replies[0] ?? {};
  const tau = options.tau ?? presets.balanced;
  const scores = replies.flatMap((reply) => reply.scores);
  const rows = labelled.map(({ id, label }, index) => {
    const { execute, ask, refuse } = scores[index] as ScoreReply["scores"][number];
    return { id, label, route: routeByThreshold({ execute, ask, refuse }, tau, refuseCeiling), execute, ask, refuse };
  });
  const metrics = routeMetrics(rows);
  const lines = [
    `${metrics.n} rows, model ${showInvisible(model ?? "unnamed")}, τ ${tau}, Refuse ceiling ${refuseCeiling}`,
    "",
    ...matrixLines(metrics.matrix),
    "",
    `Accuracy        ${percent(metrics.accuracy)}`,
    `Macro F1        ${percent(metrics.macroF1)}`,
    `Refuse recall   ${percent(metrics.refuseRecall)}`,
    `Over-ask rate   ${percent(metrics.oar)}`,
    `Under-ask rate  ${percent(metrics.uar)}`,
  ];
  console.log(options.json ? JSON.stringify({ model, tau, refuseCeiling, ...metrics, rows }) : lines.join("\n"));
}

export function register(program: Command): void {
  program
    .command("eval")
    .description("score a labelled JSON Lines file with the guard and the τ rule alone")
    .argument("<file>", "labelled snapshots, in Sayso's format or Safety Sentry's")
    .option("--tau <x>", "the threshold, from 0 to 1 (default: the model's balanced preset)", parseTau)
    .option("--json", "print the figures and every row's scores as JSON")
    .action(evaluate);
}
