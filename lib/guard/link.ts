import {
  type BackendName,
  type ModelProfile,
  modelProfile,
  type WorkerHealth,
  type WorkerScore,
  type WorkerSnapshot,
  type WorkerStatus,
} from "@/lib/contract/worker";
import type { GuardResult, Scored, ScoreOptions } from "./guard";
import { requestProfile, requestScores, requestWords, type WorkerAddress } from "./remote";
import { timings } from "./timings";

export interface WorkerSource {
  /** Null for the server's own worker, whose address changes. */
  url: string | null;
  /** Null while it is restarting. */
  address(): WorkerAddress | null;
}

/** The server's line to one worker, and what it knows of it. */
export class Link {
  inFlight = 0;
  /** What went wrong last, until a call or a health check succeeds. */
  problem: string | null = null;
  private health: WorkerHealth = {};
  /** A bare worker may describe itself only beside its scores. */
  private heard: ModelProfile = {};
  private readonly latency = timings(200);
  private readonly counts = { scored: 0, failed: 0 };

  constructor(private readonly source: WorkerSource) {}

  offers(backend?: BackendName): boolean {
    return !backend || (this.health.backends?.some(({ name }) => name === backend) ?? true);
  }

  profile(backend?: BackendName): ModelProfile {
    const { backends, ...general } = this.health;
    if (!backends) return this.heard;
    return backend ? modelProfile.parse(backends.find(({ name }) => name === backend) ?? {}) : general;
  }

  private address(): WorkerAddress {
    const address = this.source.address();
    if (!address) throw new Error("its worker is down, and is being restarted");
    return address;
  }

  async score(snapshot: WorkerSnapshot, { deadlineSeconds, backend, heads }: ScoreOptions): Promise<GuardResult> {
    const started = performance.now();
    this.inFlight++;
    try {
      const worker = this.address();
      const { scores, ...said } = await requestScores(
        worker,
        { snapshots: [snapshot], heads, backend },
        deadlineSeconds,
      );
      const score = scores[0] as WorkerScore;
      const profile = { ...this.profile(backend), ...said };
      this.heard = profile;
      this.problem = null;
      this.counts.scored++;
      this.latency.add(performance.now() - started);
      const words: Scored["words"] = (route) => requestWords(worker, { snapshot, route, backend }).catch(() => ({}));
      return { score, profile, ...(score.wordsFollow && { words }) };
    } catch (error) {
      this.problem = (error as Error).message;
      this.counts.failed++;
      return { failure: this.problem };
    } finally {
      this.inFlight--;
    }
  }

  async check(): Promise<boolean> {
    try {
      this.health = await requestProfile(this.address());
      this.heard = { ...this.heard, ...modelProfile.parse(this.health) };
      this.problem = null;
    } catch (error) {
      this.problem = (error as Error).message;
    }
    return this.problem === null;
  }

  status(): WorkerStatus {
    const [medianMs, p95Ms] = [this.latency.quantile(0.5), this.latency.quantile(0.95)];
    return {
      // An address may carry a proxy's password.
      url: this.source.url?.replace(/\/\/[^/]*@/, "//") ?? null,
      problem: this.problem,
      model: this.profile().model ?? null,
      backends: this.health.backends ?? [],
      inFlight: this.inFlight,
      ...this.counts,
      latency: medianMs === undefined || p95Ms === undefined ? null : { medianMs, p95Ms },
    };
  }
}
