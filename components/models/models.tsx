"use client";

import { Cpu } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Page, Panel } from "@/components/ui/page";
import { Empty, ErrorNotice, Loaded, Notice } from "@/components/ui/states";
import { Table } from "@/components/ui/table";
import { RelativeTime } from "@/components/ui/time";
import type { SiteModel, SiteModelList } from "@/lib/contract/models";
import { useActivateModel, useModels } from "@/lib/queries/models";

function Comparison({ model: { id, report } }: { model: SiteModel }): ReactNode {
  const { before, after, approved, withheld } = report;
  const rows = [
    ["Approved, but would ask", before.needlessAsks, after.needlessAsks, approved],
    ["Not approved, but would run", before.missed, after.missed, withheld],
  ] as const;
  return (
    <Table label={`${id} against the shipped model`} columns={["Held-out decisions", "Shipped", "This model"]}>
      {rows.map(([name, old, fitted, total]) => (
        <tr key={name}>
          <td>{name}</td>
          <td className="whitespace-nowrap">
            {old} of {total}
          </td>
          <td>
            <span className="mr-2 whitespace-nowrap">
              {fitted} of {total}
            </span>
            {fitted !== old && <Badge tone={fitted < old ? "good" : "bad"}>{fitted < old ? "Better" : "Worse"}</Badge>}
          </td>
        </tr>
      ))}
    </Table>
  );
}

function ModelList({ shipped, items }: SiteModelList): ReactNode {
  const activation = useActivateModel();
  const fits = (model: SiteModel): boolean => shipped === null || model.base === shipped;
  const control = (inUse: boolean, id: string | null): ReactNode =>
    inUse ? (
      <Badge tone="good">In use</Badge>
    ) : (
      <Button
        variant={id ? "primary" : "secondary"}
        disabled={activation.isPending}
        onClick={() => activation.mutate(id)}
      >
        {id ? "Activate" : "Roll back"}
      </Button>
    );
  return (
    <>
      <ErrorNotice error={activation.error} />
      <Panel
        title={shipped ?? "The shipped model"}
        description="The guard as it comes, before it has learnt from your decisions."
        actions={control(!items.some((model) => model.active && fits(model)), null)}
      >
        {null}
      </Panel>
      {items.map((model) => (
        <Panel
          key={model.id}
          title={model.id}
          description={
            <>
              Fitted to {model.report.trained} decisions <RelativeTime at={model.createdAt} />.
            </>
          }
          actions={fits(model) && control(model.active, model.id)}
        >
          {!fits(model) && (
            <Notice tone="warn">It was fitted for {model.base}, so this guard cannot use it. Train again.</Notice>
          )}
          <Comparison model={model} />
        </Panel>
      ))}
      {items.length === 0 && (
        <Empty icon={Cpu} title="No model of your own yet">
          <p>
            Once reviewers have decided 20 Asks, run <code>sayso train</code> beside the server. The result appears
            here.
          </p>
        </Empty>
      )}
    </>
  );
}

export function Models(): ReactNode {
  return (
    <Page
      title="Models"
      description="Fit the guard to your reviewers' decisions. A fitted model moves actions between Execute and Ask, and never lifts a Refuse."
    >
      <Loaded query={useModels()}>{(list) => <ModelList {...list} />}</Loaded>
    </Page>
  );
}
