"use client";

import clsx from "clsx";
import { ChartColumn, Download } from "lucide-react";
import { type ReactNode, useSyncExternalStore } from "react";
import { buttonClass } from "@/components/ui/button";
import { Page } from "@/components/ui/page";
import { Empty, Loaded, Loading } from "@/components/ui/states";
import type { Metrics, MetricsQuery } from "@/lib/contract/metrics";
import { queryString } from "@/lib/queries/api";
import { useMetrics, useProposedRules } from "@/lib/queries/metrics";
import { Answer } from "./answer";
import { Breakdowns, RiskTaken } from "./breakdowns";
import { Causes } from "./causes";
import { Controls } from "./controls";
import { Decisions, Load } from "./decisions";
import { Errors } from "./errors";
import { ScopeContext } from "./links";
import { Repeats } from "./repeats";
import { Savings } from "./savings";
import { Trend } from "./trend";
import { useView } from "./use-view";
import { formatPeriod } from "./words";

function describePeriod({ from, to, previous, timeZone }: Metrics): string {
  const running = to !== null && Date.parse(to) > Date.now();
  const against =
    previous && `, against ${formatPeriod(previous.from, previous.to)}${running ? " up to this hour" : ""}`;
  return `${formatPeriod(from, to)}${against ?? ""}. Time zone: ${timeZone.replaceAll("_", " ")}.`;
}

function Details({ metrics, query }: { metrics: Metrics; query: MetricsQuery }): ReactNode {
  const rules = useProposedRules(query);
  if (metrics.actions === 0) {
    return (
      <Empty icon={ChartColumn} title="No actions in this period">
        Try a longer period, or fewer filters.
      </Empty>
    );
  }
  return (
    <>
      <Savings sources={metrics.sources} rules={rules} />
      <Trend metrics={metrics} />
      <div className="grid gap-4 lg:grid-cols-2">
        <Causes metrics={metrics} />
        <Errors metrics={metrics} />
        <Decisions metrics={metrics} />
        <Load metrics={metrics} />
      </div>
      <Repeats metrics={metrics} rules={rules.data} />
      <Breakdowns metrics={metrics} />
      <RiskTaken metrics={metrics} />
    </>
  );
}

function Dashboard(): ReactNode {
  const view = useView();
  const { query } = view;
  const result = useMetrics(query);
  const { service, persona, agent } = query;
  const exporting = result.data && (
    <a href={`/api/v1/metrics/export${queryString(query)}`} download className={buttonClass()}>
      <Download aria-hidden />
      Export CSV
    </a>
  );
  return (
    <Page title="Metrics" description={result.data ? describePeriod(result.data) : "\u00a0"} actions={exporting}>
      <Controls view={view} metrics={result.data} />
      <Loaded query={result}>
        {(metrics) => (
          <ScopeContext
            value={{ service, persona, agent, from: metrics.from ?? undefined, to: metrics.to ?? undefined }}
          >
            <div
              aria-busy={result.isPlaceholderData}
              className={clsx("-mt-2 flex flex-col gap-4", result.isPlaceholderData && "opacity-60")}
            >
              <Answer metrics={metrics} />
              <Details metrics={metrics} query={query} />
            </div>
          </ScopeContext>
        )}
      </Loaded>
    </Page>
  );
}

const never = (): (() => void) => () => {};

/** The server does not know the viewer's time zone, so the page waits for the browser. */
export function MetricsScreen(): ReactNode {
  const inBrowser = useSyncExternalStore(
    never,
    () => true,
    () => false,
  );
  return inBrowser ? <Dashboard /> : <Loading />;
}
