import type { ReactNode } from "react";
import { counted } from "@/components/services/figures";
import { Panel } from "@/components/ui/page";
import { Table } from "@/components/ui/table";
import { Text } from "@/components/ui/text";
import type { Metrics } from "@/lib/contract/metrics";
import { Figure, Figures, To } from "./figure";
import { formatValue } from "./words";

const ENDINGS = [
  ["approved", "approved", "bg-good"],
  ["denied", "denied", "bg-bad"],
  ["answered", "answered", "bg-accent"],
  ["expired", "expired", "bg-warn"],
  ["cancelled", "withdrawn", "bg-line-strong"],
] as const;

export function Decisions({ metrics }: { metrics: Metrics }): ReactNode {
  const { previous } = metrics;
  const endings = ENDINGS.filter(([count]) => metrics[count] > 0);
  const asks = { count: "asks" } as const;
  return (
    <Panel title="What became of the Asks">
      {endings.length > 0 && (
        <div>
          <div aria-hidden className="flex h-2 gap-0.5 overflow-hidden rounded-full">
            {endings.map(([count, , colour]) => (
              <span key={count} className={colour} style={{ flexGrow: metrics[count] }} />
            ))}
          </div>
          <p className="mt-2 flex flex-wrap gap-x-4 text-muted text-xs leading-6">
            {endings.map(([count, word, colour]) => (
              <span key={count} className="flex items-center gap-1.5">
                <span className={`size-2 rounded-full ${colour}`} />
                <To count={count}>
                  {formatValue(metrics[count])} {word}
                </To>
              </span>
            ))}
            {metrics.waiting > 0 && (
              <To count="asks" status="pending">
                {formatValue(metrics.waiting)} waiting
              </To>
            )}
          </p>
        </div>
      )}
      <Figures>
        <Figure
          label="Approval rate"
          unit="share"
          value={metrics.approvalRate}
          before={previous?.approvalRate}
          behind={{ count: "approved" }}
        >
          <To count="edited">{formatValue(metrics.edited)} with an edit</To>
        </Figure>
        <Figure
          label="Approved within 2 s"
          unit="share"
          value={metrics.hastyShare}
          before={previous?.hastyShare}
          behind={{ count: "hasty" }}
        >
          Of <To count="opened">{counted(metrics.opened, "approval")}</To> in the console
        </Figure>
        <Figure
          label="Median time to decision"
          unit="time"
          value={metrics.medianSeconds}
          before={previous?.medianSeconds}
          behind={asks}
        />
        <Figure
          label="90% decided within"
          unit="time"
          value={metrics.p90Seconds}
          before={previous?.p90Seconds}
          behind={asks}
        />
        <Figure
          label="Expired"
          unit="share"
          value={metrics.expiredShare}
          before={previous?.expiredShare}
          behind={{ count: "expired" }}
        />
        <Figure
          label="Agents blocked for"
          unit="time"
          value={metrics.blockedSeconds}
          before={previous?.blockedSeconds}
          behind={asks}
        />
      </Figures>
    </Panel>
  );
}

export function Load({ metrics: { load, previous, reviewers } }: { metrics: Metrics }): ReactNode {
  const asks = { count: "asks" } as const;
  return (
    <Panel title="Load on reviewers" description="About one Ask in 10 minutes is workable for one person.">
      <Figures>
        <Figure
          label="Per reviewer per 10 min"
          unit="fine"
          value={load.perTenMinutes}
          before={previous?.load.perTenMinutes}
          behind={asks}
        >
          In the hours when they decided any
        </Figure>
        <Figure label="Peak" value={load.peak} before={previous?.load.peak} behind={asks}>
          One reviewer, in 10 minutes
        </Figure>
      </Figures>
      {reviewers.length > 0 && (
        <Table label="Reviewers" columns={["Reviewer", "Decided", "Per 10 min", "Peak"]}>
          {reviewers.map(({ name, decisions, perTenMinutes, peak }) => (
            <tr key={name}>
              <td>
                <Text>{name}</Text>
              </td>
              <td>
                <To count="asks" reviewer={name}>
                  {formatValue(decisions)}
                </To>
              </td>
              <td>{formatValue(perTenMinutes, "fine")}</td>
              <td>{formatValue(peak)}</td>
            </tr>
          ))}
        </Table>
      )}
    </Panel>
  );
}
