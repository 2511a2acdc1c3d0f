import type { ReactNode } from "react";
import { CAUSE_NAMES } from "@/components/filters/filter-fields";
import { counted } from "@/components/services/figures";
import { Panel } from "@/components/ui/page";
import { Table } from "@/components/ui/table";
import type { Metrics } from "@/lib/contract/metrics";
import { Change, Figure, Figures, To } from "./figure";
import { formatValue } from "./words";

const NAMES: Record<string, string> = CAUSE_NAMES;

export function Causes({ metrics }: { metrics: Metrics }): ReactNode {
  const { previous, causes, wouldAsk, wouldRefuse } = metrics;
  const asksBefore = (cause: string): number | undefined =>
    previous ? (previous.causes.find((each) => each.cause === cause)?.asks ?? 0) : undefined;
  return (
    <Panel title="How often Sayso asks, and why">
      <Figures>
        <Figure
          label="Asks per 100 actions"
          value={metrics.asksPer100}
          before={previous?.asksPer100}
          behind={{ count: "asks" }}
        />
        <Figure
          label="Asks per run"
          unit="fine"
          value={metrics.asksPerRun}
          before={previous?.asksPerRun}
          behind={{ count: "asks" }}
        >
          Over <To count="runs">{counted(metrics.runs, "run")}</To>
        </Figure>
      </Figures>
      {causes.length > 0 && (
        <Table label="Causes" columns={["Cause", "Asks", "Per 100", "Per run"]}>
          {causes.map(({ cause, asks, asksPer100, asksPerRun }) => (
            <tr key={cause}>
              <td>{NAMES[cause] ?? cause}</td>
              <td className="whitespace-nowrap">
                <To count="asks" cause={cause}>
                  {formatValue(asks)}
                </To>{" "}
                <Change value={asks} before={asksBefore(cause)} />
              </td>
              <td>{formatValue(asksPer100)}</td>
              <td>{formatValue(asksPerRun, "fine")}</td>
            </tr>
          ))}
        </Table>
      )}
      {wouldAsk + wouldRefuse > 0 && (
        <p className="text-muted">
          Shadow mode let more run: Sayso would have <To count="wouldAsk">asked about {formatValue(wouldAsk)}</To> and{" "}
          <To count="wouldRefuse">refused {formatValue(wouldRefuse)}</To>.
        </p>
      )}
    </Panel>
  );
}
