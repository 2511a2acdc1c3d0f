import { DEFAULT_BUDGET } from "@/lib/contract/services";
import { chanceWrong, chargeFor } from "@/lib/domain/budget/charge";
import { toCents } from "@/lib/domain/money";
import type { Assessment } from "@/lib/domain/reversibility/assess";
import type { RoutingFacts } from "@/lib/domain/routing";
import type { ActionRow } from "../actions/action-row";
import type { Tx } from "../db/client";
import { derivedId } from "../digest";
import type { LoadedService } from "../services/load-service";

export interface Pricing {
  p: number;
  calibrated: boolean;
  /** In cents. */
  loss: number;
  charge: number;
}

export function priceAction(
  { settings }: LoadedService,
  assessment: Assessment,
  pExecute: number,
  covered: boolean,
): Pricing {
  const p = chanceWrong({ pExecute, covered });
  return {
    p,
    calibrated: false,
    ...chargeFor({ p, phi: assessment.phi, stake: assessment.stake ?? 0, strict: settings.strictBudget }),
  };
}

export interface LockedBudget {
  accountId: string;
  balance: Omit<RoutingFacts["budget"], "charge" | "loss">;
}

/** Locks the accounts that an action draws on, until the transaction ends. */
export async function lockBudget(
  tx: Tx,
  service: LoadedService,
  runId: string,
  _agentId: string,
  _now: Date,
): Promise<LockedBudget> {
  const { budget, mode } = service.settings;
  const shadow = mode === "shadow";
  const id = derivedId("acc", runId, service.name, shadow);
  const terms = { limit: toCents((budget ?? DEFAULT_BUDGET).run), enforced: budget !== null };
  const account = await tx.runAccount.upsert({
    where: { id },
    create: { id, runId, service: service.name, shadow, ...terms },
    update: terms,
  });
  return {
    accountId: id,
    balance: {
      ...terms,
      remaining: terms.limit - Number(account.used),
      dayRemaining: toCents((budget ?? DEFAULT_BUDGET).day),
    },
  };
}

/** Books the charge of an action that was just stored as cleared. */
export async function bookCharge(tx: Tx, action: ActionRow): Promise<void> {
  if (action.charge > 0)
    action.account = await tx.runAccount.update({
      where: { id: action.accountId },
      data: { used: { increment: action.charge } },
    });
}

/** Frees the charge of an action that provably did not run. */
export async function releaseCharge(tx: Tx, action: ActionRow): Promise<void> {
  if (action.status === "cleared")
    await tx.runAccount.update({ where: { id: action.accountId }, data: { used: { decrement: action.charge } } });
}

export async function bookExposure(_tx: Tx, _action: ActionRow): Promise<void> {}

export async function rebookIfReleased(_tx: Tx, _action: ActionRow): Promise<void> {}
