import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { Bar, BarChart, CartesianGrid, ResponsiveContainer, Tooltip, XAxis, YAxis } from "recharts";
import { AXIS, TOOLTIP } from "@/components/ui/chart-looks";
import { Panel } from "@/components/ui/page";
import { Table } from "@/components/ui/table";
import type { Metrics, Point } from "@/lib/contract/metrics";
import type { Step } from "@/lib/domain/metrics/period";
import { To } from "./figure";
import { useLink } from "./links";
import { formatPeriod, formatValue } from "./words";

const TICKS: Record<Step, Intl.DateTimeFormatOptions> = {
  hour: { hour: "numeric" },
  day: { month: "short", day: "numeric" },
  week: { month: "short", day: "numeric" },
  month: { month: "short", year: "numeric" },
};
const BARS = [
  { count: "asks", name: "Asks", fill: "var(--accent)", fillOpacity: 1 },
  { count: "spared", name: "Spared", fill: "var(--good)", fillOpacity: 0.45 },
] as const;
const COMPACT = new Intl.NumberFormat("en-US", { notation: "compact" });

export function Trend({ metrics: { series, step } }: { metrics: Metrics }): ReactNode {
  const [router, link] = [useRouter(), useLink()];
  const tick = new Intl.DateTimeFormat("en-US", TICKS[step]);
  const nameOf = ({ from, to }: Point): string => formatPeriod(from, to, step === "hour");
  const legend = BARS.map(({ name, fill, fillOpacity }) => (
    <span key={name} className="flex items-center gap-1.5 text-muted text-xs">
      <span className="size-2.5 rounded-xs" style={{ background: fill, opacity: fillOpacity }} />
      {name}
    </span>
  ));
  return (
    <Panel title={`Asks by ${step}`} actions={legend}>
      <div
        role="img"
        aria-label={`Asks and spared Asks by ${step}. The table below has the figures.`}
        className="h-56 min-w-0"
      >
        <ResponsiveContainer>
          <BarChart data={series} margin={{ top: 8, right: 8, bottom: 0, left: 0 }} accessibilityLayer={false}>
            <CartesianGrid vertical={false} stroke="var(--line)" />
            <XAxis dataKey="from" tickFormatter={(from) => tick.format(new Date(from))} minTickGap={20} {...AXIS} />
            <YAxis width={36} allowDecimals={false} tickFormatter={COMPACT.format} {...AXIS} />
            <Tooltip
              contentStyle={TOOLTIP}
              itemStyle={{ color: "var(--ink)" }}
              cursor={{ fill: "var(--raised)" }}
              labelFormatter={(_, [bar]) => bar && nameOf(bar.payload)}
              separator=": "
              isAnimationActive={false}
            />
            {BARS.map(({ count, ...look }) => (
              <Bar
                key={count}
                dataKey={count}
                stackId="asks"
                maxBarSize={44}
                cursor="pointer"
                onClick={({ payload: { from, to } }) => router.push(link({ count, from, to }))}
                isAnimationActive={false}
                {...look}
              />
            ))}
          </BarChart>
        </ResponsiveContainer>
      </div>
      <details>
        <summary className="cursor-pointer py-1 text-muted text-xs">Show as a table</summary>
        <Table label={`Asks by ${step}`} columns={["When", "Actions", "Asks", "Spared", "Asks per 100"]}>
          {series.map((point) => (
            <tr key={point.from}>
              <td className="whitespace-nowrap">{nameOf(point)}</td>
              {(["actions", "asks", "spared"] as const).map((count) => (
                <td key={count}>
                  <To count={count} from={point.from} to={point.to}>
                    {formatValue(point[count])}
                  </To>
                </td>
              ))}
              <td>{formatValue(point.asksPer100)}</td>
            </tr>
          ))}
        </Table>
      </details>
    </Panel>
  );
}
