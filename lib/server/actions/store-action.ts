import { SaysoError } from "@/lib/contract/errors";
import type { ServiceSettings } from "@/lib/contract/services";
import type { Assessment } from "@/lib/domain/reversibility/assess";
import type { Actor } from "../actor";
import type { App } from "../app";
import type { Tx } from "../db/client";
import { type Action, Prisma } from "../db/generated/client";
import { eventInsert } from "../events/record-event";
import { queueAsk } from "../notifications/queue-deliveries";
import type { ActionRow, StoredVerdict } from "./action-row";

/** What a new action has nothing in, unless it is given. */
const BLANK = {
  idempotencyKey: null,
  requestDigest: null,
  reopensId: null,
  proposedArgs: null,
  drawRate: null,
  openedAt: null,
  settledAt: null,
  endorsedById: null,
  endorsedBy: null,
  decision: null,
  decidedById: null,
  decidedBy: null,
  note: null,
  outcomeOk: null,
  outcomeAt: null,
  outcomeReceipt: null,
  flags: [],
} satisfies Partial<Action>;
type NewAction = Omit<Action, "seq" | "verdict" | keyof typeof BLANK> & Partial<Pick<Action, keyof typeof BLANK>>;

/** The database numbers an action, and only an outcome has flags. */
const COLUMNS = Object.values(Prisma.ActionScalarFieldEnum).filter((name) => name !== "seq" && name !== "flags");
const COLUMN_LIST = Prisma.raw(COLUMNS.map((name) => `"${name}"`).join(", "));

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

/** Inserts a routed action, with the event that records its route. One plain statement, as every action pays for it. */
export async function storeAction(
  app: App,
  tx: Tx,
  actor: Actor,
  data: NewAction,
  verdict: StoredVerdict,
  related: Pick<ActionRow, "run" | "account">,
): Promise<ActionRow> {
  if (data.status === "pending") await checkPendingLimit(app, tx, data.agentId);
  const row = { ...BLANK, ...data, verdict: JSON.stringify(verdict) };
  const { tool, digest, route, wouldRoute, cause, q, tau, model, persona, runId, attempt, reopensId } = row;
  const event = eventInsert(actor, {
    type: "action.routed",
    at: row.createdAt,
    service: row.service,
    actionId: row.id,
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
      charge: Number(row.charge),
      redeemed: attempt !== null,
      serviceVersion: verdict.serviceVersion,
    },
  });
  const [{ seq }] = await tx.$queryRaw<[{ seq: bigint }]>`-- prepared
    WITH event AS (${event})
    INSERT INTO "Action" (${COLUMN_LIST}) VALUES (${Prisma.join(COLUMNS.map((name) => row[name]))}) RETURNING seq`;
  const action = { ...row, seq, ...related };
  if (action.status === "pending") app.notifier.expect(await queueAsk(tx, action));
  return action;
}
