import type { Submission } from "@/lib/contract/actions";
import { writeJson } from "@/lib/contract/exact-json";
import { toCents } from "@/lib/domain/money";
import { reason, routeAction, tauDecides } from "@/lib/domain/routing";
import { qOf } from "@/lib/domain/scores";
import type { Snapshot } from "@/lib/domain/snapshot";
import { ASK_SECONDS, GRANT_SECONDS, STATUS_OF_ROUTE, secondsAfter } from "@/lib/domain/status";
import { wordRoute } from "@/lib/domain/wording";
import type { GuardResult } from "@/lib/guard/guard";
import type { Actor } from "../actor";
import type { App } from "../app";
import { bookCharge, lockBudget } from "../budget/ledger";
import type { Tx } from "../db/client";
import { countUses } from "../memory/consult-memory";
import { lockRun } from "../runs/lock-run";
import { type ActionRow, type StoredContext, stepText } from "./action-row";
import { gatherFacts } from "./gather-facts";
import { loadStanding } from "./load-standing";
import { searchText } from "./search-text";
import { approversNeeded, storeAction } from "./store-action";

export interface ScoredSubmission {
  id: string;
  body: Submission;
  persona: string;
  run: { id: string; agentId: string; name: string };
  idempotency?: { idempotencyKey: string; requestDigest: string };
  snapshot: Snapshot;
  context: StoredContext;
  result: GuardResult;
}

const SHADOW = reason("shadow", "This service is in shadow mode, so the action runs whatever its route.");

/** The routing transaction: it locks the run and its budget, routes, and stores the action with its charge. */
export async function routeSubmission(app: App, tx: Tx, actor: Actor, scored: ScoredSubmission): Promise<ActionRow> {
  const { body, persona, run, snapshot, context, result } = scored;
  const { now, foundWrong } = await lockRun(tx, run);
  // Read again: the service may have been paused, or a rule revoked, while the guard was scoring.
  const standing = await loadStanding(tx, { service: body.service, persona, runId: run.id });
  const { service } = standing;
  const { mode, spotCheckRate } = service.settings;
  const { account, balance } = await lockBudget(tx, service, run.id, actor.id, now);
  const escalated = body.ask !== undefined;
  const situation = {
    standing,
    snapshot,
    state: context.state,
    result,
    escalated,
    runFoundWrong: foundWrong,
    balance,
    now,
  };
  const { facts, digest, assessment, pricing } = gatherFacts(app, situation);

  const routing = routeAction(facts);
  const shadowed = mode === "shadow" && !escalated;
  const route = shadowed ? "execute" : routing.route;
  const [cause] = routing.reasons;
  const score = "score" in result ? result.score : undefined;
  const attempt = route === "execute" ? (body.attempt ?? null) : null;
  const storable = (text?: string | null): string | null =>
    text?.slice(0, 200).replaceAll("\0", "").toWellFormed() ?? null;

  const action = await storeAction(
    app,
    tx,
    actor,
    {
      id: scored.id,
      createdAt: now,
      agentId: actor.id,
      agent: actor.name,
      service: service.name,
      persona,
      runId: run.id,
      accountId: account.id,
      tool: snapshot.action.tool,
      ...scored.idempotency,
      args: writeJson(snapshot.action.args),
      digest,
      context: JSON.stringify(context),
      search: searchText(snapshot, [actor.name, persona, body.run ?? ""]),
      route,
      wouldRoute: mode === "shadow" ? routing.route : null,
      cause: cause.code,
      tauDecides: tauDecides(facts),
      mutates: assessment.mutates,
      q: score ? qOf(score) : null,
      tau: facts.tau,
      trigger: storable(score?.trigger),
      model: "profile" in result ? storable(result.profile.model) : null,
      runState: JSON.stringify(score?.runState) ?? null,
      ruleId: cause.code === "allow_rule" ? (cause.memoryId ?? null) : null,
      drawRate: Math.random() < spotCheckRate ? spotCheckRate : null,
      stake: assessment.stake === null ? null : BigInt(toCents(assessment.stake)),
      loss: BigInt(pricing.loss),
      charge: BigInt(pricing.charge),
      status: STATUS_OF_ROUTE[route],
      expiresAt: secondsAfter(
        now,
        { execute: GRANT_SECONDS.cleared, ask: body.expiresIn ?? ASK_SECONDS, refuse: 0 }[route],
      ),
      approvers: approversNeeded(service.settings, assessment),
      attempt,
      redeemedAt: attempt === null ? null : now,
      step: route === "execute" ? stepText(snapshot.action) : null,
    },
    {
      facts,
      reasons: shadowed ? [...routing.reasons, SHADOW] : routing.reasons,
      ...wordRoute(routing, snapshot.action, score ?? {}, body.ask),
      assessment,
      p: pricing.p,
      calibrated: pricing.calibrated,
      serviceVersion: service.version,
    },
    { run: { name: run.name }, account },
  );
  if (route === "execute" && routing.route === "execute") await bookCharge(tx, action);
  await countUses(tx, facts.memory);
  return action;
}
