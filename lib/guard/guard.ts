import type {
  BackendName,
  ModelProfile,
  WordsReply,
  WordsRequest,
  WorkerScore,
  WorkerSnapshot,
  WorkerStatus,
} from "@/lib/contract/worker";

export interface Scored {
  score: WorkerScore;
  profile: ModelProfile;
  /** Present when the words are still to be written. Never rejects. */
  words?(route: WordsRequest["route"]): Promise<WordsReply>;
}

/** `failure` completes the sentence "The guard gave no score: …". */
export type GuardResult = Scored | { failure: string };

export interface ScoreOptions {
  deadlineSeconds: number;
  backend?: BackendName;
  heads?: string;
}

/** The guard as the server sees it, wherever it runs. */
export interface Guard {
  /** Never rejects, and settles by the deadline. */
  score(snapshot: WorkerSnapshot, options: ScoreOptions): Promise<GuardResult>;
  /** What a back end's model last said about itself. */
  profile(backend?: BackendName): ModelProfile;
  /** Asks each worker how it is. */
  workers(): Promise<WorkerStatus[]>;
  ready(): Promise<boolean>;
  close(): Promise<void>;
}
