import { DEFAULT_BUDGET } from "@/lib/contract/services";
import { approvedExposure, chanceWrong, chargeFor } from "@/lib/domain/budget/charge";
import { RELEASED } from "@/lib/domain/budget/entry";
import { calibrate } from "@/lib/domain/calibration/chance";
import { toCents } from "@/lib/domain/money";
import type { Assessment } from "@/lib/domain/reversibility/assess";
import type { RoutingFacts } from "@/lib/domain/routing";
import { type ActionRow, verdictOf } from "../actions/action-row";
import { databaseNow, type Tx } from "../db/client";
import { derivedId } from "../digest";
import { type LoadedService, loadService } from "../services/load-service";
import { dayIdOf, dayStart, rollDay } from "./day-account";
import { type Change, lockAccounts, rebook } from "./rebook";

export interface Pricing {
  p: number;
  calibrated: boolean;
  /** In cents. */
  loss: number;
  charge: number;
}

/** `model` is the one that gave the score. */
export function priceAction(
  { settings, calibration }: LoadedService,
  assessment: Assessment,
  rawPExecute: number,
  covered: boolean,
  model?: string,
): Pricing {
  const { pExecute, calibrated } = calibrate(calibration, model, rawPExecute);
  const p = chanceWrong({ pExecute, covered });
  return {
    p,
    calibrated,
    ...chargeFor({ p, phi: assessment.phi, stake: assessment.stake ?? 0, strict: settings.strictBudget }),
  };
}

export interface LockedBudget {
  account: ActionRow["account"];
  balance: Omit<RoutingFacts["budget"], "charge" | "loss">;
}

interface LockedRow {
  limit: bigint;
  toppedUp: bigint;
  used: bigint;
  dayUsed: bigint;
  dayToppedUp: bigint;
  aged: boolean;
}

/** Locks the accounts that an action draws on, until the transaction ends. One statement, as every action pays for it. */
export async function lockBudget(
  tx: Tx,
  service: LoadedService,
  runId: string,
  agentId: string,
  now: Date,
): Promise<LockedBudget> {
  const { budget, mode } = service.settings;
  const shadow = mode === "shadow";
  const accountId = derivedId("acc", runId, service.name, shadow);
  const dayId = dayIdOf(agentId, { service: service.name, shadow });
  const limits = budget ?? DEFAULT_BUDGET;
  const enforced = budget !== null;
  const since = dayStart(now);
  const [row] = await tx.$queryRaw<[LockedRow]>`-- prepared
    WITH run AS (
      INSERT INTO "RunAccount" AS old (id, "runId", service, shadow, "limit", enforced)
      VALUES (${accountId}, ${runId}, ${service.name}, ${shadow}, ${BigInt(toCents(limits.run))}, ${enforced})
      ON CONFLICT (id) DO UPDATE SET "limit" = excluded."limit" + old."toppedUp", enforced = excluded.enforced
      RETURNING "limit", "toppedUp", used
    ), day AS (
      INSERT INTO "DayAccount" (id) SELECT ${dayId}::text FROM run
      ON CONFLICT (id) DO UPDATE SET id = excluded.id RETURNING used
    )
    SELECT run.*, day.used AS "dayUsed",
      (SELECT coalesce(sum(amount), 0) FROM "TopUp" WHERE "dayId" = ${dayId} AND at > ${since})::bigint AS "dayToppedUp",
      EXISTS (SELECT FROM "LedgerEntry" WHERE "dayId" = ${dayId} AND "inDay" AND at <= ${since}) AS aged
    FROM run, day`;
  const dayUsed = row.aged ? await rollDay(tx, dayId, now) : row.dayUsed;
  const { limit, toppedUp, used } = row;
  return {
    account: { id: accountId, runId, service: service.name, shadow, limit, toppedUp, used, enforced },
    balance: {
      enforced,
      limit: Number(limit),
      remaining: Number(limit - used),
      dayRemaining: toCents(limits.day) + Number(row.dayToppedUp) - Number(dayUsed),
    },
  };
}

/** Books the charge of an action that was just stored as cleared, under the locks of `lockBudget`. */
export async function bookCharge(tx: Tx, action: ActionRow): Promise<void> {
  const { id, accountId, charge, createdAt } = action;
  if (charge === 0n) return;
  const dayId = dayIdOf(action.agentId, action.account);
  await tx.$executeRaw`-- prepared
    WITH entry AS (
      INSERT INTO "LedgerEntry" ("actionId", "accountId", "dayId", at, state, held)
      VALUES (${id}, ${accountId}, ${dayId}, ${createdAt}, 'charged', ${charge})
    ), day AS (UPDATE "DayAccount" SET used = used + ${charge} WHERE id = ${dayId})
    UPDATE "RunAccount" SET used = used + ${charge} WHERE id = ${accountId}`;
  action.account.used += charge;
}

async function move(tx: Tx, action: ActionRow, decide: Parameters<typeof rebook>[3]): Promise<void> {
  if (action.loss === 0n) return;
  await lockAccounts(tx, [action]);
  await rebook(tx, action, await databaseNow(tx), decide);
}

/** Frees the charge of an action that provably did not run. */
export async function releaseCharge(tx: Tx, action: ActionRow): Promise<void> {
  if (action.status !== "pending") await move(tx, action, (entry) => entry && RELEASED);
}

/** An approved action is not charged, so an empty budget never blocks a person. Its risk is booked apart. */
export async function bookExposure(tx: Tx, action: ActionRow): Promise<void> {
  const change = await asApproved(tx, action);
  await move(tx, action, () => change);
}

async function asApproved(tx: Tx, action: ActionRow): Promise<Change> {
  const { strictBudget: strict, reviewerMiss } = (await loadService(tx, action.service)).settings;
  const { p, assessment } = verdictOf(action);
  const exposure = approvedExposure({ p, phi: assessment.phi, stake: assessment.stake ?? 0, strict }, reviewerMiss);
  return { state: "approved", held: 0, exposure, by: action.decidedBy ?? undefined };
}

/** A cancelled action that is reported as run all the same takes its place in the ledger again. */
export async function rebookIfReleased(tx: Tx, action: ActionRow): Promise<void> {
  if (action.status !== "cancelled") return;
  const change: Change = action.decidedById
    ? await asApproved(tx, action)
    : { state: "charged", held: Number(action.charge), exposure: 0 };
  await move(tx, action, (entry) => (entry?.state === "released" ? change : null));
}
