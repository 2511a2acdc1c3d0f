"use client";

import type { ReactNode } from "react";
import { Area, AreaChart, CartesianGrid, ResponsiveContainer, Tooltip, XAxis, YAxis } from "recharts";
import type { RunStep } from "@/lib/contract/runs";
import { formatAmount } from "@/lib/domain/money";

const AXIS = { tickLine: false, axisLine: false, tick: { fill: "var(--muted)", fontSize: 11 } };
const COMPACT = new Intl.NumberFormat("en-US", { notation: "compact", maximumFractionDigits: 1 });
const TOOLTIP = { background: "var(--surface)", border: "1px solid var(--line)", borderRadius: 8, fontSize: 12 };

/** The budget running down, action by action. The timeline holds the same figures as text. */
export function BudgetChart({ steps, accountId }: { steps: RunStep[]; accountId: string }): ReactNode {
  const own = steps.flatMap((step, index) => (step.accountId === accountId ? { ...step, place: index + 1 } : []));
  const [first] = own;
  if (!first) return null;
  const points = [
    { place: first.place - 1, left: first.remainingBefore, name: "Start" },
    ...own.map(({ place, remainingAfter, action }) => ({
      place,
      left: remainingAfter,
      name: `${place}. ${action.tool}`,
    })),
  ];
  return (
    <div role="img" aria-label="Budget left after each action" className="h-40 min-w-0">
      <ResponsiveContainer>
        <AreaChart data={points} margin={{ top: 8, right: 8, bottom: 0, left: 0 }} accessibilityLayer={false}>
          <CartesianGrid vertical={false} stroke="var(--line)" />
          <XAxis dataKey="place" minTickGap={24} tickFormatter={(place) => (place === 0 ? "Start" : place)} {...AXIS} />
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
