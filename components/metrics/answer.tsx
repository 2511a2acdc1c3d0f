import type { ReactNode } from "react";
import { counted } from "@/components/services/figures";
import type { Metrics } from "@/lib/contract/metrics";
import { Figure, To } from "./figure";
import { formatValue } from "./words";

function MissNote({ metrics: { needed, uar } }: { metrics: Metrics }): ReactNode {
  if (!uar) return "Not known yet: no spot check has needed a person.";
  return (
    <>
      In <To count="needed">{counted(needed, "spot check")}</To> that needed a person. The true rate is at most{" "}
      {formatValue(uar.high, "share")}.
    </>
  );
}

export function Answer({ metrics }: { metrics: Metrics }): ReactNode {
  const { previous, actions, asks, spared, executes, refuses, misses, uar } = metrics;
  return (
    <dl className="grid divide-y rounded-xl border bg-surface md:grid-cols-3 md:divide-x md:divide-y-0">
      <Figure large label="Interruptions" value={asks} before={previous?.asks} behind={{ count: "asks" }}>
        People were asked about {formatValue(asks)} of <To count="actions">{counted(actions, "action")}</To>. Sayso{" "}
        <To count="refuses">refused {formatValue(refuses)}</To>.
      </Figure>
      <Figure large label="Spared by memory" value={spared} before={previous?.spared} behind={{ count: "spared" }}>
        Asks that a saved rule made needless. In all, <To count="executes">{formatValue(executes)} ran unasked</To>.
      </Figure>
      <Figure
        large
        label="Misses"
        value={uar && misses}
        before={previous?.uar && previous.misses}
        behind={{ count: "misses" }}
      >
        <MissNote metrics={metrics} />
      </Figure>
    </dl>
  );
}
