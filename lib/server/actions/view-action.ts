import type { Action, OutcomeFlag } from "@/lib/contract/actions";
import { readArgs } from "@/lib/contract/exact-json";
import { fromCents } from "@/lib/domain/money";
import { qOf, type Route } from "@/lib/domain/scores";
import type { Decision, Status } from "@/lib/domain/status";
import type { App } from "../app";
import { type ActionRow, verdictOf } from "./action-row";

export function actionUrl(app: Pick<App, "url">, id: string): string {
  return `${app.url}/inbox/${id}`;
}

/** An action as it goes on the wire. `attempt` is the caller's, if the request named one. */
export function viewAction(app: App, row: ActionRow, attempt?: string): Action {
  const { facts, reasons, rationale, question, askedByAgent, assessment, p, calibrated } = verdictOf(row);
  const { guard } = facts;
  const { limit, used, enforced } = row.account;
  return {
    id: row.id,
    url: actionUrl(app, row.id),
    createdAt: row.createdAt.toISOString(),
    expiresAt: row.expiresAt.toISOString(),
    agent: row.agent,
    service: row.service,
    persona: row.persona,
    run: row.run.name,
    runId: row.runId,
    tool: row.tool,
    args: readArgs(row.args),
    digest: row.digest,
    proposedArgs: row.proposedArgs === null ? null : readArgs(row.proposedArgs),
    route: row.route as Route,
    wouldRoute: (row.wouldRoute as Route | null) ?? undefined,
    status: row.status as Status,
    rationale,
    question,
    askedByAgent,
    reasons,
    guard:
      "scores" in guard
        ? {
            ...guard.scores,
            q: qOf(guard.scores),
            tau: row.tau,
            trigger: row.trigger,
            model: row.model ?? "unnamed",
            prefixRisk: guard.prefixRisk,
          }
        : null,
    reversibility: assessment,
    budget: {
      limit: fromCents(limit),
      remaining: Math.max(0, fromCents(limit - used)),
      charge: fromCents(row.charge),
      loss: fromCents(row.loss),
      p,
      calibrated,
      enforced,
    },
    approvers: row.approvers,
    endorsedBy: row.endorsedBy,
    decision:
      row.decision && row.decidedBy && row.settledAt
        ? {
            decision: row.decision as Decision,
            by: row.decidedBy,
            at: row.settledAt.toISOString(),
            note: row.note,
            edited: row.proposedArgs !== null,
          }
        : null,
    redeemed: attempt !== undefined && attempt === row.attempt,
    redeemedAt: row.redeemedAt?.toISOString() ?? null,
    outcome: row.outcomeAt && {
      ok: row.outcomeOk === true,
      at: row.outcomeAt.toISOString(),
      flags: row.flags as OutcomeFlag[],
    },
  };
}
