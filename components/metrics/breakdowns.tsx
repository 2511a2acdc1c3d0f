import { type ReactNode, useState } from "react";
import { changeFilters } from "@/components/filters/use-filters";
import { Button } from "@/components/ui/button";
import { Panel } from "@/components/ui/page";
import { Table } from "@/components/ui/table";
import { Text } from "@/components/ui/text";
import type { Breakdown, Metrics } from "@/lib/contract/metrics";
import type { Count, Figures } from "@/lib/domain/metrics/tally";
import { Change, To } from "./figure";
import { formatValue, type Unit } from "./words";

export const GROUPS = { service: "byService", persona: "byPersona", agent: "byAgent" } as const;
export const GROUP_NAMES = { service: "Service", persona: "Persona", agent: "Agent" };
export type Group = keyof typeof GROUPS;

type Column = [title: string, read: (figures: Figures) => number | null | undefined, behind: Count, unit?: Unit];

const ASKING: Column[] = [
  ["Actions", (row) => row.actions, "actions"],
  ["Asks", (row) => row.asks, "asks"],
  ["Per 100", (row) => row.asksPer100, "asks"],
  ["Spared", (row) => row.spared, "spared"],
  ["Approval rate", (row) => row.approvalRate, "approved", "share"],
  ["Missed", (row) => row.uar?.rate, "misses", "share"],
  ["Needless", (row) => row.oar?.rate, "needless", "share"],
  ["Blocked for", (row) => row.blockedSeconds, "asks", "time"],
];
const RISK: Column[] = [
  ["Budget used", (row) => row.charged, "executes", "amount"],
  ["Per run", (row) => (row.runs > 0 ? row.charged / row.runs : null), "runs", "amount"],
  ["Runs that ran out", (row) => row.ranOut, "ranOut"],
  ["Approved exposure", (row) => row.exposure, "approved", "amount"],
];
const FIRST_ROWS = 12;

function Rows({
  label,
  by,
  rows,
  columns,
}: {
  label: string;
  by: Group;
  rows: Breakdown;
  columns: Column[];
}): ReactNode {
  const [all, setAll] = useState(false);
  return (
    <>
      <Table label={label} columns={[GROUP_NAMES[by], ...columns.map(([title]) => title)]}>
        {rows.slice(0, all ? undefined : FIRST_ROWS).map((row) => (
          <tr key={row.name} className="align-top">
            <td>
              <button
                type="button"
                title={`Show only this ${by}`}
                onClick={() => changeFilters({ [by]: row.name })}
                className="block min-h-6 max-w-56 truncate font-medium hover:text-accent"
              >
                <Text>{row.name}</Text>
              </button>
            </td>
            {columns.map(([title, read, count, unit]) => (
              <td key={title} className="whitespace-nowrap">
                <div className="flex flex-col items-start">
                  <To count={count} {...{ [by]: row.name }}>
                    {formatValue(read(row), unit)}
                  </To>
                  <Change value={read(row)} before={row.previous && read(row.previous)} unit={unit} />
                </div>
              </td>
            ))}
          </tr>
        ))}
      </Table>
      {!all && rows.length > FIRST_ROWS && (
        <Button className="self-center" onClick={() => setAll(true)}>
          Show all {formatValue(rows.length)}
        </Button>
      )}
    </>
  );
}

export function Breakdowns({ metrics }: { metrics: Metrics }): ReactNode {
  const [by, setBy] = useState<Group>("service");
  const choices = (Object.keys(GROUPS) as Group[]).map((group) => (
    <Button
      key={group}
      variant={group === by ? "secondary" : "ghost"}
      aria-pressed={group === by}
      onClick={() => setBy(group)}
    >
      {GROUP_NAMES[group]}
    </Button>
  ));
  return (
    <Panel title={`By ${by}`} actions={choices}>
      <Rows label={`By ${by}`} by={by} rows={metrics[GROUPS[by]]} columns={ASKING} />
    </Panel>
  );
}

/** Only by service, since each has its own unit of money. */
export function RiskTaken({ metrics }: { metrics: Metrics }): ReactNode {
  return (
    <Panel title="Risk taken" description="Bounds on risk in each service's own unit, and not money spent.">
      <Rows label="Risk taken" by="service" rows={metrics.byService} columns={RISK} />
    </Panel>
  );
}
