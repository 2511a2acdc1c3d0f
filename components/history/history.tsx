"use client";

import clsx from "clsx";
import { ArrowUp, HistoryIcon, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { FilterBar } from "@/components/filters/filter-bar";
import { FILTER_FIELDS, type FilterName } from "@/components/filters/filter-fields";
import { changeFilters, clearFilters, useFilters } from "@/components/filters/use-filters";
import { Button } from "@/components/ui/button";
import { Page } from "@/components/ui/page";
import { Empty, ErrorNotice, Failure, Loading } from "@/components/ui/states";
import { type Filters, useHistory, useNewestId } from "@/lib/queries/action-summaries";
import { HistoryRow } from "./history-row";

const NAMES = Object.keys(FILTER_FIELDS) as FilterName[];

const VIEWS: Record<string, Pick<Filters, "route" | "flagged">> = {
  All: {},
  Executed: { route: "execute" },
  Asked: { route: "ask" },
  Refused: { route: "refuse" },
  Flagged: { flagged: "true" },
};

function Views({ filters }: { filters: Filters }): ReactNode {
  return (
    <div className="flex flex-wrap rounded-lg md:self-start bg-raised p-0.5">
      {Object.entries(VIEWS).map(([name, { route, flagged }]) => (
        <button
          key={name}
          type="button"
          aria-pressed={route === filters.route && flagged === filters.flagged}
          onClick={() => changeFilters({ route, flagged })}
          className="h-11 min-w-11 flex-auto rounded-md px-1.5 font-medium text-[13px] text-muted hover:text-ink aria-pressed:bg-surface aria-pressed:text-ink aria-pressed:shadow-xs md:h-7 md:px-2.5"
        >
          {name}
        </button>
      ))}
    </div>
  );
}

function Nothing({ filtered }: { filtered: boolean }): ReactNode {
  return filtered ? (
    <Empty icon={SearchX} title="No action matches">
      <Button onClick={clearFilters}>Clear the filters</Button>
    </Empty>
  ) : (
    <Empty icon={HistoryIcon} title="No actions yet">
      Every call that an agent sends is kept here, with the reasons for its route.
    </Empty>
  );
}

export function History(): ReactNode {
  const filters = useFilters(NAMES);
  const query = useHistory(filters);
  const newestId = useNewestId(filters);
  const actions = query.data?.pages.flatMap(({ items }) => items);
  const hasNewer = newestId && actions && !query.isFetching && !actions.some(({ id }) => id === newestId);
  return (
    <Page title="History" description="Every action, with the reason for its route.">
      <div className="flex flex-col gap-3 md:flex-row">
        <Views filters={filters} />
        <div className="min-w-0 flex-1">
          <FilterBar names={NAMES} filters={filters} />
        </div>
      </div>
      <div className="relative flex flex-col gap-3">
        <div role="status" className="absolute -top-4 left-1/2 z-10 -translate-x-1/2">
          {hasNewer && (
            <Button variant="primary" className="rounded-full!" onClick={() => query.refetch()}>
              <ArrowUp aria-hidden />
              Show newer actions
            </Button>
          )}
        </div>
        {!actions && (query.error ? <Failure error={query.error} retry={() => query.refetch()} /> : <Loading />)}
        {actions?.length === 0 && <Nothing filtered={Object.keys(filters).length > 0} />}
        {actions && actions.length > 0 && (
          <ul
            aria-label="Actions"
            aria-busy={query.isPlaceholderData}
            className={clsx("overflow-hidden rounded-xl border", query.isPlaceholderData && "opacity-60")}
          >
            {actions.map((action) => (
              <HistoryRow key={action.id} listed={action} />
            ))}
          </ul>
        )}
        {actions && <ErrorNotice error={query.error} />}
        {query.hasNextPage && (
          <Button className="self-center" onClick={() => query.fetchNextPage({ cancelRefetch: false })}>
            {query.isFetchingNextPage ? "Loading…" : "Show older actions"}
          </Button>
        )}
      </div>
    </Page>
  );
}
