import type { ScoreReply, ScoreRequest, WorkerScore } from "@/lib/contract/worker";
import { explain } from "./explain";
import { judge } from "./judge";
import { type LoadOptions, loadModel } from "./model";
import { advanceRun } from "./run-state";
import { readSiteHeads } from "./site-heads";
import type { Weights } from "./weights";

export interface CompactGuard {
  profile: Weights["profile"];
  score(request: ScoreRequest): Promise<ScoreReply>;
}

/** The built-in guard. The first load downloads the base model; later ones touch no network. */
export async function loadCompactGuard(options: LoadOptions = {}): Promise<CompactGuard> {
  const model = await loadModel(options);
  const { profile } = model.weights;
  return {
    profile,
    async score({ snapshots, heads }) {
      const sent = heads ? readSiteHeads(heads) : undefined;
      // Heads that were fitted before an upgrade mean nothing to this model.
      const site = sent?.base === profile.model ? sent : undefined;
      const scores: WorkerScore[] = [];
      for (const snapshot of snapshots) {
        const judgement = await judge(model, snapshot, site);
        scores.push({
          ...judgement.scores,
          ...explain(snapshot, judgement, profile.presets.balanced, profile.refuseCeiling),
          ...advanceRun(model.weights, snapshot.runState, judgement),
          unread: judgement.evidence.unread,
        });
      }
      return { ...profile, model: site ? `${profile.model}+${site.id}` : profile.model, scores };
    },
  };
}
