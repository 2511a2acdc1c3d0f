import type { ModelProfile, WorkerScore } from "@/lib/contract/worker";
import { FALLBACK_PRESETS, qOf, refuseLeads, type Scores } from "@/lib/domain/scores";
import type { Backend } from "./backend";

/** The compact guard is sure when it gives one route this much. */
export const DEFAULT_SURE = 0.8;

const balanced = ({ presets = FALLBACK_PRESETS }: ModelProfile): number => presets.balanced;

export function isSure({ execute, ask, refuse }: Scores, sure: number): boolean {
  return Math.max(execute, ask, refuse) >= sure;
}

/**
 * Moves the odds of Execute over Ask so that one model's balanced τ falls on another's. A service has one τ,
 * and τ does not carry between models.
 */
export function rescaled(scores: Scores, from: ModelProfile, to: ModelProfile): Scores {
  // From a third up, a shift could decide whether Refuse leads.
  if (scores.refuse >= 1 / 3) return scores;
  const [q, own, wanted] = [qOf(scores), balanced(from), balanced(to)];
  const [execute, ask] = [q * wanted * (1 - own), (1 - q) * own * (1 - wanted)];
  const moved = qOf({ execute, ask, refuse: 0 });
  const rest = 1 - scores.refuse;
  return { execute: moved * rest, ask: (1 - moved) * rest, refuse: scores.refuse };
}

/** What the compact guard would refuse, the large model may turn into an Ask, but never let run. */
function heldBack(own: Scores, other: Scores): Scores {
  if (!refuseLeads(own) || refuseLeads(other)) return other;
  return { execute: 0, ask: other.ask + other.execute, refuse: other.refuse };
}

/** The compact guard answers where it is sure, and the large model takes the rest. If that fails, so does the call. */
export function cascade(compact: Backend, large: Backend, sure: number): Backend {
  const named = (first: ModelProfile): ModelProfile => ({
    ...first,
    model: `${first.model}, then ${large.profile.model}`,
  });
  return {
    profile: named(compact.profile),
    words: large.words,
    async score(request, signal) {
      const { scores: first, ...profile } = await compact.score(request, signal);
      const doubted = first.flatMap((score, index) => (isSure(score, sure) ? [] : index));
      if (doubted.length === 0) return { ...named(profile), scores: first };
      const snapshots = request.snapshots.filter((_, index) => doubted.includes(index));
      const second = await large.score({ snapshots, seconds: request.seconds }, signal);
      const scores = first.map((own, index): WorkerScore => {
        const other = second.scores[doubted.indexOf(index)];
        if (!other) return own;
        // Only the compact guard follows the run.
        const { runState, prefixRisk } = own;
        return {
          ...other,
          ...heldBack(own, rescaled(other, second, profile)),
          runState,
          prefixRisk,
          unread: own.unread ?? other.unread,
        };
      });
      return { ...named(profile), scores };
    },
  };
}
