"use client";

import type { ReactNode } from "react";
import { Area, AreaChart, CartesianGrid, ResponsiveContainer, Tooltip, XAxis, YAxis } from "recharts";
import { AXIS, TOOLTIP } from "@/components/ui/chart-looks";
import type { Account } from "@/lib/contract/budget";
import type { RunStep } from "@/lib/contract/runs";
import { formatAmount } from "@/lib/domain/money";

const COMPACT = new Intl.NumberFormat("en-US", { notation: "compact", maximumFractionDigits: 1 });

/** The budget running down, action by action. The timeline holds the same figures as text. */
export function BudgetChart({ steps, account }: { steps: RunStep[]; account: Account }): ReactNode {
  const own = steps.flatMap((step, index) => (step.accountId === account.id ? { ...step, place: index + 1 } : []));
  const [first] = own;
  if (!first) return null;
  const points = [
    { place: "Start", left: first.remainingBefore, name: "Start" },
    ...own.map(({ place, remainingAfter, action }) => ({
      place,
      left: remainingAfter,
      name: `${place}. ${action.tool}`,
    })),
    { place: "Now", left: account.run.remaining, name: "Now" },
  ];
  return (
    <div role="img" aria-label="Budget left after each action" className="h-40 min-w-0">
      <ResponsiveContainer>
        <AreaChart data={points} margin={{ top: 8, right: 16, bottom: 0, left: 0 }} accessibilityLayer={false}>
          <CartesianGrid vertical={false} stroke="var(--line)" />
          <XAxis dataKey="place" minTickGap={24} interval="preserveStartEnd" {...AXIS} />
          <YAxis width={40} tickCount={3} tickFormatter={COMPACT.format} {...AXIS} />
          <Tooltip
            contentStyle={TOOLTIP}
            labelFormatter={(_, [point]) => point?.payload.name}
            formatter={(left) => [formatAmount(Number(left)), "Left"]}
            separator=": "
            isAnimationActive={false}
          />
          <Area
            type="stepAfter"
            dataKey="left"
            stroke="var(--accent)"
            strokeWidth={2}
            fill="var(--accent)"
            fillOpacity={0.1}
            isAnimationActive={false}
          />
        </AreaChart>
      </ResponsiveContainer>
    </div>
  );
}
