import type { ServiceSettings } from "@/lib/contract/services";
import type { ModelProfile, WorkerScore, WorkerSnapshot } from "@/lib/contract/worker";

export interface Scored {
  score: WorkerScore;
  profile: ModelProfile;
}

/** `failure` completes the sentence "The guard gave no score: …". */
export type GuardResult = Scored | { failure: string };

export interface ScoreOptions {
  deadlineSeconds: number;
  backend?: ServiceSettings["backend"];
  heads?: string;
}

/** The guard as the server sees it, wherever it runs. */
export interface Guard {
  /** Never rejects, and settles by the deadline. */
  score(snapshot: WorkerSnapshot, options: ScoreOptions): Promise<GuardResult>;
  /** What the model last said about itself. */
  profile(): ModelProfile;
  ready(): Promise<boolean>;
  close(): Promise<void>;
}
