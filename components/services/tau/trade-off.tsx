"use client";

import { Scale } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { Area, CartesianGrid, ComposedChart, Line, ReferenceLine, ResponsiveContainer, XAxis, YAxis } from "recharts";
import { AXIS } from "@/components/ui/chart-looks";
import { Panel } from "@/components/ui/page";
import { Empty } from "@/components/ui/states";
import type { Tuning } from "@/lib/contract/tuning";
import { estimate } from "@/lib/domain/calibration/binomial";
import { formatShare, formatTau } from "../figures";
import { Legend } from "./legend";

const RATES = [
  { key: "oar", name: "Needless (OAR)", colour: "var(--accent)" },
  { key: "uar", name: "Missed (UAR)", colour: "var(--bad)" },
];
const QUARTERS = [0, 0.25, 0.5, 0.75, 1];
const STILL = { isAnimationActive: false, activeDot: false, dot: false };

function ratesOf({ curve, checks }: Tuning): object[] {
  return curve.map(({ tau, needlessAsks, misses }) => {
    const [oar, uar] = [estimate(needlessAsks, checks.couldRun), estimate(misses, checks.needed)];
    return {
      tau,
      oar: oar?.rate,
      oarBand: oar && [oar.low, oar.high],
      uar: uar?.rate,
      uarBand: uar && [uar.low, uar.high],
    };
  });
}

/** Both errors at every τ, since either alone can be driven to zero. The figures under the slider give them as text. */
export function TradeOff({ tuning, tau, target }: { tuning: Tuning; tau: number; target: number }): ReactNode {
  const data = useMemo(() => ratesOf(tuning), [tuning]);
  return (
    <Panel
      title="Needless against missed Asks"
      description="From spot checks, at each τ. Bands are 90% intervals, and the dashed line is your target."
    >
      {tuning.checks.needed + tuning.checks.couldRun === 0 ? (
        <Empty icon={Scale} title="No spot checks yet">
          Decisions on Asks cannot show what was missed. Spot checks can.
        </Empty>
      ) : (
        <>
          <div role="img" aria-label="OAR and UAR at each τ" className="h-52 min-w-0">
            <ResponsiveContainer>
              <ComposedChart data={data} margin={{ top: 8, right: 14, bottom: 0, left: 0 }} accessibilityLayer={false}>
                <CartesianGrid vertical={false} stroke="var(--line)" />
                <XAxis
                  dataKey="tau"
                  type="number"
                  domain={[0, 1]}
                  ticks={QUARTERS}
                  tickFormatter={formatTau}
                  {...AXIS}
                />
                <YAxis width={40} domain={[0, 1]} ticks={QUARTERS} tickFormatter={formatShare} {...AXIS} />
                {RATES.map(({ key, colour }) => (
                  <Area key={key} dataKey={`${key}Band`} stroke="none" fill={colour} fillOpacity={0.14} {...STILL} />
                ))}
                {RATES.map(({ key, colour }) => (
                  <Line key={key} dataKey={key} stroke={colour} strokeWidth={2} {...STILL} />
                ))}
                <ReferenceLine y={target} stroke="var(--line-strong)" strokeDasharray="4 4" />
                <ReferenceLine x={tau} stroke="var(--ink)" />
              </ComposedChart>
            </ResponsiveContainer>
          </div>
          <Legend entries={RATES} />
        </>
      )}
    </Panel>
  );
}
