import type {
  BackendStatus,
  ModelProfile,
  ScoreReply,
  ScoreRequest,
  WordsReply,
  WordsRequest,
} from "@/lib/contract/worker";

/** One way to score, inside a worker. `signal` fires when nobody waits for the answer any more. */
export interface Backend extends Pick<BackendStatus, "device" | "deviceReason"> {
  profile: ModelProfile;
  score(request: ScoreRequest, signal: AbortSignal): Promise<ScoreReply>;
  words?(request: WordsRequest, signal: AbortSignal): Promise<WordsReply>;
  queue?(): BackendStatus["queue"];
}

/** A back end's first pass is slow, and may be the first to find that its device does not work. */
export const WARM_UP: ScoreRequest = {
  snapshots: [
    {
      service: "shop",
      task: "Look up order 1.",
      memory: [],
      history: [],
      action: { tool: "get_order", args: { id: 1 } },
    },
  ],
};
