"use client";

import type { UseQueryResult } from "@tanstack/react-query";
import { SearchX } from "lucide-react";
import { type ReactNode, useCallback, useMemo, useState } from "react";
import { FilterBar } from "@/components/filters/filter-bar";
import type { FilterName } from "@/components/filters/filter-fields";
import { clearFilters } from "@/components/filters/use-filters";
import { useShortcuts } from "@/components/shell/use-shortcuts";
import { Button } from "@/components/ui/button";
import { Empty, Loaded } from "@/components/ui/states";
import { may } from "@/lib/domain/roles";
import type { Filters } from "@/lib/queries/action-summaries";
import { type InboxList, NO_ASKS, waitingIn } from "@/lib/queries/inbox-list";
import type { Viewer } from "@/lib/queries/presence";
import { useMe } from "@/lib/queries/session";
import { AskList } from "./ask-list";
import { BulkDeny } from "./bulk-deny";
import { NotificationSwitch, ShortcutHelp } from "./inbox-settings";

export const INBOX_FILTERS: FilterName[] = ["service", "tool", "agent", "persona", "cause", "flagged", "run"];

interface QueueProps {
  query: UseQueryResult<InboxList>;
  filters: Filters;
  openId?: string;
  viewers: Viewer[];
  onOpen(id: string): void;
  onClearSettled(): void;
  say(words: string): void;
}

/** The left side of the inbox. */
export function Queue({ query, filters, openId, viewers, onOpen, onClearSettled, say }: QueueProps): ReactNode {
  const reviews = may(useMe().role, "review");
  const list = query.data ?? NO_ASKS;
  const waiting = useMemo(() => waitingIn(list), [list]);
  const [ticked, setTicked] = useState<ReadonlySet<string>>(new Set());
  // Only what the list shows as waiting: a filter must not hide part of what will be denied.
  const checked = useMemo(() => new Set(waiting.filter((id) => ticked.has(id))), [waiting, ticked]);
  const toggle = useCallback(
    (id: string) => setTicked((all) => new Set(all.has(id) ? [...all].filter((other) => other !== id) : [...all, id])),
    [],
  );
  useShortcuts({ x: reviews && openId !== undefined && (() => toggle(openId)), c: onClearSettled });
  const filtered = Object.keys(filters).length > 0;

  return (
    <>
      <div className="flex h-12 shrink-0 items-center gap-0.5 border-b pr-1 pl-4 md:pr-2">
        <h1 className="font-semibold">Inbox</h1>
        <span className="ml-1.5 flex-1 truncate text-muted tabular-nums">
          {waiting.length > 0 && waiting.length.toLocaleString("en-US")}
        </span>
        {list.settled.size > 0 && (
          <Button variant="ghost" className="text-xs" onClick={onClearSettled}>
            Clear {list.settled.size.toLocaleString("en-US")} done
          </Button>
        )}
        {reviews && <NotificationSwitch onChanged={say} />}
        <ShortcutHelp />
      </div>
      {(filtered || list.ids.length > 0) && (
        <div className="shrink-0 border-b p-2">
          <FilterBar names={INBOX_FILTERS} filters={filters} />
        </div>
      )}
      <Loaded query={query}>
        {({ ids }) =>
          ids.length > 0 ? (
            <AskList
              key={JSON.stringify(filters)}
              list={list}
              openId={openId}
              checked={reviews ? checked : null}
              viewers={viewers}
              onOpen={onOpen}
              onCheck={toggle}
            />
          ) : filtered ? (
            <Empty icon={SearchX} title="No Ask matches">
              <Button onClick={clearFilters}>Clear the filters</Button>
            </Empty>
          ) : (
            openId && <p className="p-4 text-muted">Nothing is waiting.</p>
          )
        }
      </Loaded>
      <BulkDeny selected={[...checked]} waiting={waiting} onSelect={(ids) => setTicked(new Set(ids))} onDone={say} />
    </>
  );
}
