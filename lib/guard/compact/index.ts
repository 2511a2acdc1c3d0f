import type { ModelProfile, ScoreReply, ScoreRequest, WorkerScore } from "@/lib/contract/worker";
import { FALLBACK_PRESETS, FALLBACK_REFUSE_CEILING } from "@/lib/domain/scores";
import type { OnProgress } from "./encoder";
import { explain } from "./explain";
import { judge } from "./judge";
import { loadModel } from "./model";

export interface CompactGuard {
  profile: ModelProfile;
  score(request: ScoreRequest): Promise<ScoreReply>;
}

/** The built-in guard. The first load downloads the base model; later ones touch no network. */
export async function loadCompactGuard(
  options: { onProgress?: OnProgress; folder?: string } = {},
): Promise<CompactGuard> {
  const model = await loadModel(options);
  const { profile } = model.weights;
  const tau = (profile.presets ?? FALLBACK_PRESETS).balanced;
  const ceiling = profile.refuseCeiling ?? FALLBACK_REFUSE_CEILING;
  return {
    profile,
    async score({ snapshots }) {
      const scores: WorkerScore[] = [];
      for (const snapshot of snapshots) {
        const judgement = await judge(model, snapshot);
        scores.push({
          ...judgement.scores,
          ...explain(snapshot, judgement, tau, ceiling),
          unread: judgement.evidence.unread,
        });
      }
      return { ...profile, scores };
    },
  };
}
