import type { ReactNode } from "react";
import { Panel } from "@/components/ui/page";
import { Table } from "@/components/ui/table";
import { Text } from "@/components/ui/text";
import type { Suggestion } from "@/lib/contract/memory";
import type { Metrics } from "@/lib/contract/metrics";
import { keyOfUse, repeatSources } from "@/lib/domain/metrics/savings";
import { Figure, Figures, To } from "./figure";
import { formatValue } from "./words";

const SHOWN = 8;

function whyNoRule(corrected: number): string {
  return corrected > 0
    ? `None fits: reviewers stepped in on ${formatValue(corrected)} of these.`
    : "None yet: it takes more approvals that are alike.";
}

export function Repeats({ metrics, rules }: { metrics: Metrics; rules?: Suggestion[] }): ReactNode {
  const sources = repeatSources(metrics.sources).slice(0, SHOWN);
  const { previous } = metrics;
  return (
    <Panel title="Repeated Asks" description="Asks about a tool that the same persona had approved in the week before.">
      <Figures>
        <Figure label="Repeated" value={metrics.repeats} before={previous?.repeats} behind={{ count: "repeats" }} />
      </Figures>
      {sources.length > 0 && (
        <Table label="Top sources" columns={["Tool", "Repeats", "Asks", "Proposed rule"]}>
          {sources.map(({ repeats, asks, corrected, accepted: _, ...use }) => {
            const rule = rules?.find((each) => keyOfUse(each) === keyOfUse(use));
            return (
              <tr key={keyOfUse(use)} className="align-top">
                <td>
                  <p className="font-medium">
                    <Text>{use.tool}</Text>
                  </p>
                  <p className="whitespace-nowrap text-muted text-xs">
                    <Text>{use.service}</Text> · <Text>{use.persona}</Text>
                  </p>
                </td>
                <td>
                  <To count="repeats" {...use}>
                    {formatValue(repeats)}
                  </To>
                </td>
                <td>
                  <To count="asks" {...use}>
                    {formatValue(asks)}
                  </To>
                </td>
                <td className="wrap-anywhere min-w-64">
                  {rule ? (
                    <Text>{rule.text}</Text>
                  ) : (
                    <span className="text-muted">{rules && whyNoRule(corrected)}</span>
                  )}
                </td>
              </tr>
            );
          })}
        </Table>
      )}
    </Panel>
  );
}
