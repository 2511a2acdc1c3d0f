import clsx from "clsx";
import type { ReactNode } from "react";
import { formatAmount } from "@/lib/domain/money";

const LOW_SHARE = 0.2;

interface BudgetBarProps {
  label: string;
  limit: number;
  remaining: number;
  /** The part of what remains that an action would take. */
  wanted?: number;
}

/** Full when nothing is used. */
export function BudgetBar({ label, limit, remaining, wanted = 0 }: BudgetBarProps): ReactNode {
  const share = (amount: number): number => (limit > 0 ? Math.min(1, Math.max(0, amount / limit)) : 0);
  const taken = Math.min(wanted, remaining);
  return (
    // biome-ignore lint/a11y/useSemanticElements: a <meter> cannot show two parts
    <div
      role="meter"
      aria-label={label}
      aria-valuemin={0}
      aria-valuemax={limit}
      aria-valuenow={remaining}
      aria-valuetext={`${formatAmount(remaining)} of ${formatAmount(limit)} left`}
      className="flex h-1.5 w-full overflow-hidden rounded-full bg-line"
    >
      <div
        className={clsx("motion-safe:transition-[width]", share(remaining) < LOW_SHARE ? "bg-warn" : "bg-accent")}
        style={{ width: `${share(remaining - taken) * 100}%` }}
      />
      <div className={wanted > remaining ? "bg-bad/60" : "bg-accent/35"} style={{ width: `${share(taken) * 100}%` }} />
    </div>
  );
}
