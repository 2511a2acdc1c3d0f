import { SaysoError } from "@/lib/contract/errors";
import type { ServiceSettings } from "@/lib/contract/services";
import type { Assessment } from "@/lib/domain/reversibility/assess";
import type { Actor } from "../actor";
import type { App } from "../app";
import type { Tx } from "../db/client";
import type { Prisma } from "../db/generated/client";
import { recordEvent } from "../events/record-event";
import { queueAsk } from "../notifications/queue-deliveries";
import { ACTION_ROW, type ActionRow, type StoredVerdict } from "./action-row";

/** A stake that cannot be read counts as a large one. */
export function approversNeeded({ twoApproversAbove }: ServiceSettings, { stake }: Assessment): number {
  return twoApproversAbove !== null && (stake === null || stake > twoApproversAbove) ? 2 : 1;
}

async function checkPendingLimit(app: App, tx: Tx, agentId: string): Promise<void> {
  const { pendingLimit } = app.config;
  const [{ waiting }] = await tx.$queryRaw<[{ waiting: number }]>`-- prepared
    SELECT count(*)::int AS waiting FROM "Action" WHERE "agentId" = ${agentId} AND status = 'pending'`;
  if (waiting >= pendingLimit) {
    throw new SaysoError("too_fast", `This key already has ${pendingLimit} Asks waiting, which is the limit.`);
  }
}

/** Inserts a routed action, with the event that records its route. Reading `related` back would take three statements. */
export async function storeAction(
  app: App,
  tx: Tx,
  actor: Actor,
  data: Omit<Prisma.ActionUncheckedCreateInput, "verdict">,
  verdict: StoredVerdict,
  related: Pick<ActionRow, "run" | "account">,
): Promise<ActionRow> {
  if (data.status === "pending") await checkPendingLimit(app, tx, data.agentId);
  const stored = await tx.action.create({ data: { ...data, verdict: JSON.stringify(verdict) }, omit: ACTION_ROW.omit });
  const action = { ...stored, ...related };
  const { tool, digest, route, wouldRoute, cause, q, tau, model, persona, runId, attempt, reopensId } = action;
  await recordEvent(tx, actor, {
    type: "action.routed",
    at: action.createdAt,
    service: action.service,
    actionId: action.id,
    data: {
      tool,
      digest,
      route,
      wouldRoute,
      cause,
      q,
      tau,
      model,
      persona,
      runId,
      reopensId,
      charge: Number(action.charge),
      redeemed: attempt !== null,
      serviceVersion: verdict.serviceVersion,
    },
  });
  if (action.status === "pending") app.notifier.expect(await queueAsk(tx, action));
  return action;
}
