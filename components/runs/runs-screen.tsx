"use client";

import { Footprints } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { BudgetBar } from "@/components/risk/budget-bar";
import { Badge } from "@/components/ui/badge";
import { Select } from "@/components/ui/field";
import { Page } from "@/components/ui/page";
import { Empty, Loaded } from "@/components/ui/states";
import { Text } from "@/components/ui/text";
import { RelativeTime } from "@/components/ui/time";
import type { RunSummary } from "@/lib/contract/runs";
import { formatAmount } from "@/lib/domain/money";
import { useRuns } from "@/lib/queries/runs";
import { useServices } from "@/lib/queries/services";
import { ShowMore } from "./show-more";

function RunRow({ run }: { run: RunSummary }): ReactNode {
  return (
    <li className="relative flex flex-wrap items-center gap-x-6 gap-y-2 px-4 py-3 hover:bg-canvas">
      <div className="min-w-0 flex-1 basis-64">
        <div className="flex items-center gap-2">
          <Link prefetch={false} href={`/runs/${run.id}`} className="truncate font-medium after:absolute after:inset-0">
            <Text>{run.task || run.name}</Text>
          </Link>
          {run.pending > 0 && <Badge tone="warn">{run.pending} waiting</Badge>}
          {run.foundWrong && <Badge tone="bad">Found wrong</Badge>}
        </div>
        <p className="mt-0.5 truncate text-muted text-xs">
          <Text>{run.agent}</Text> · <Text>{run.services.join(", ")}</Text> · {run.actions}{" "}
          {run.actions === 1 ? "action" : "actions"}
          {run.asks > 0 && `, ${run.asks} asked`} · <RelativeTime at={run.lastAt} />
        </p>
      </div>
      <div className="flex w-full flex-col gap-1.5 sm:w-44">
        <span className="text-muted text-xs tabular-nums sm:text-right">
          <span className="text-ink">{formatAmount(run.budget.remaining)}</span> of {formatAmount(run.budget.limit)}{" "}
          left
        </span>
        <BudgetBar label="Budget left" {...run.budget} />
      </div>
    </li>
  );
}

export function RunsScreen(): ReactNode {
  const [service, setService] = useState("");
  const runs = useRuns(service);
  const services = useServices().data ?? [];
  const filter = (
    <Select aria-label="Service" value={service} onChange={({ target }) => setService(target.value)}>
      <option value="">All services</option>
      {services.map(({ name }) => (
        <option key={name} value={name}>
          {name}
        </option>
      ))}
    </Select>
  );
  return (
    <Page
      title="Runs"
      description="Each task of each agent, with how much risk it may still take unreviewed."
      actions={filter}
    >
      <Loaded query={runs}>
        {(items) =>
          items.length === 0 ? (
            <Empty icon={Footprints} title="No runs yet">
              A run starts with an agent’s first action.
            </Empty>
          ) : (
            <ul aria-label="Runs" className="divide-y overflow-hidden rounded-xl border">
              {items.map((run) => (
                <RunRow key={run.id} run={run} />
              ))}
            </ul>
          )
        }
      </Loaded>
      <ShowMore query={runs}>Show older runs</ShowMore>
    </Page>
  );
}
