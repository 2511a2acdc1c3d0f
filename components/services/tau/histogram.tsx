"use client";

import { memo, type ReactNode } from "react";
import { Bar, BarChart, ResponsiveContainer, Tooltip, XAxis, YAxis } from "recharts";
import { TOOLTIP } from "@/components/ui/chart-looks";
import { OPINIONS, type Tuning } from "@/lib/contract/tuning";
import { formatTau } from "../figures";
import { OPINION_LOOKS } from "./opinions";

/** It fills its box from q 0 to q 1, so that the slider lines up. Most q lie near 1, hence the square-root scale. */
export const Histogram = memo(function Histogram({ bins }: { bins: Tuning["histogram"] }): ReactNode {
  const data = bins.map(({ from, to, counts }) => ({ range: `q ${formatTau(from)} to ${formatTau(to)}`, ...counts }));
  return (
    <ResponsiveContainer>
      <BarChart
        data={data}
        margin={{ top: 28, right: 0, bottom: 0, left: 0 }}
        barCategoryGap="8%"
        accessibilityLayer={false}
      >
        <XAxis dataKey="range" hide />
        <YAxis scale="sqrt" domain={[0, "dataMax"]} hide />
        <Tooltip
          contentStyle={TOOLTIP}
          itemStyle={{ color: "var(--ink)", padding: 0 }}
          cursor={{ fill: "var(--raised)" }}
          separator=": "
          isAnimationActive={false}
        />
        {OPINIONS.map((opinion) => {
          const { name, colour } = OPINION_LOOKS[opinion];
          return (
            <Bar key={opinion} dataKey={opinion} name={name} fill={colour} stackId="q" isAnimationActive={false} />
          );
        })}
      </BarChart>
    </ResponsiveContainer>
  );
});
