import type { JsonObject } from "@/lib/domain/json";
import type { Assessment } from "@/lib/domain/reversibility/assess";
import type { GuardFacts, RoutingFacts } from "@/lib/domain/routing";
import { FALLBACK_REFUSE_CEILING } from "@/lib/domain/scores";
import type { Snapshot } from "@/lib/domain/snapshot";
import type { GuardResult } from "@/lib/guard/guard";
import type { App } from "../app";
import { type LockedBudget, type Pricing, priceAction } from "../budget/ledger";
import { callDigest } from "../digest";
import { consultMemory } from "../memory/consult-memory";
import { activeHeads } from "../models/active-heads";
import { assessAction } from "../reversibility/assess-action";
import { type LoadedService, tauInForce } from "../services/load-service";
import type { Standing } from "./load-standing";

/** For a worker that reports a prefix risk and no threshold for it. */
const FALLBACK_PREFIX_THRESHOLD = 0.5;

export interface Situation {
  standing: Standing;
  snapshot: Snapshot;
  state: JsonObject;
  result: GuardResult;
  escalated: boolean;
  runFoundWrong: boolean;
  balance: LockedBudget["balance"];
  now: Date;
}

export interface Gathered {
  facts: RoutingFacts;
  digest: string;
  assessment: Assessment;
  pricing: Pricing;
}

/** Never inside a transaction. */
export async function askGuard(
  app: App,
  { settings }: LoadedService,
  snapshot: Snapshot,
  runState?: unknown,
): Promise<GuardResult> {
  const deadlineSeconds = settings.guardDeadlineSeconds ?? app.config.guardDeadlineSeconds;
  return app.guard.score(
    { ...snapshot, runState },
    { deadlineSeconds, backend: settings.backend, heads: await activeHeads(app.db) },
  );
}

function guardFacts(result: GuardResult): GuardFacts {
  if ("failure" in result) return result;
  const { execute, ask, refuse, unread, prefixRisk } = result.score;
  const prefixThreshold = result.profile.prefixThreshold ?? FALLBACK_PREFIX_THRESHOLD;
  return {
    scores: { execute, ask, refuse },
    unread: unread ?? undefined,
    ...(prefixRisk != null && { prefixRisk, prefixThreshold }),
  };
}

/** What the routing function needs. */
export function gatherFacts(app: App, situation: Situation): Gathered {
  const { standing, snapshot, result, now } = situation;
  const { service, persona, denials } = standing;
  const { settings } = service;
  const profile = "failure" in result ? app.guard.profile() : result.profile;
  const digest = callDigest(service.name, snapshot.action);
  const assessment = assessAction(service, snapshot, situation.state, now);
  const { mutates, passes, stake, text } = assessment;
  const memory = consultMemory(persona, denials, { snapshot, digest, mutates, now });
  const pricing = priceAction(
    service,
    assessment,
    "failure" in result ? 0 : result.score.execute,
    memory.allowRule !== undefined,
    "failure" in result ? undefined : profile.model,
  );
  const facts: RoutingFacts = {
    paused: settings.mode === "paused",
    tau: tauInForce(settings, profile),
    refuseCeiling: settings.refuseCeiling ?? profile.refuseCeiling ?? FALLBACK_REFUSE_CEILING,
    policy: settings.policy,
    guard: guardFacts(result),
    memory,
    escalated: situation.escalated,
    runFoundWrong: situation.runFoundWrong,
    reversibility: { mutates, passes, validStake: stake !== null, text },
    budget: { ...situation.balance, charge: pricing.charge, loss: pricing.loss },
  };
  return { facts, digest, assessment, pricing };
}
