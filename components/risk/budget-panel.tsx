"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { ErrorNotice } from "@/components/ui/states";
import type { Action } from "@/lib/contract/actions";
import { formatAmount } from "@/lib/domain/money";
import { useBudgetUse } from "@/lib/queries/budget";
import { BudgetBar } from "./budget-bar";
import { ConfirmCharges } from "./confirm-charges";

function chargeText({ route, reversibility, budget }: Action): string {
  if (!reversibility.mutates) return "A read is not charged.";
  if (reversibility.stake === null) return "Its stake could not be read.";
  const chance = `${Number((budget.p * 100).toPrecision(2))}% chance of being wrong${budget.calibrated ? "" : ", uncalibrated"}`;
  const charge = formatAmount(budget.charge);
  return `${route === "execute" ? `This took ${charge}` : `Unreviewed, this would take ${charge}`} (${chance}).`;
}

/** An action's budget. Where the budget caused the Ask, it also shows what used it up. */
export function BudgetPanel({ action }: { action: Action }): ReactNode {
  const waits = action.status === "pending";
  const ranOut = waits && action.reasons.some(({ code }) => code === "over_budget");
  const { data: use, error } = useBudgetUse(action, ranOut);
  const shown = ranOut ? use : undefined;
  const { limit, remaining } = shown ? shown.account[shown.tighter] : action.budget;
  return (
    <section aria-label="Tail-risk budget" className="flex min-w-0 flex-col gap-2">
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <Link prefetch={false} href={`/runs/${action.runId}`} className="font-medium hover:underline">
          Tail-risk budget
        </Link>
        {!action.budget.enforced && <Badge>Not enforced</Badge>}
        <span className="ml-auto text-muted tabular-nums">
          <span className="font-medium text-ink">{formatAmount(remaining)}</span> of {formatAmount(limit)} left
          {shown?.tighter === "day" && " today"}
        </span>
      </div>
      <BudgetBar label="Budget left" limit={limit} remaining={remaining} wanted={waits ? action.budget.charge : 0} />
      <p className="text-muted text-xs">{chargeText(action)} The budget is a bound on risk, not money spent.</p>
      {shown ? <ConfirmCharges key={action.id} use={shown} /> : <ErrorNotice error={error} />}
    </section>
  );
}
