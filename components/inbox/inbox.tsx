"use client";

import clsx from "clsx";
import { ArrowLeft, ChevronDown, ChevronUp, InboxIcon } from "lucide-react";
import { type ReactNode, useCallback, useEffect, useState } from "react";
import { useFilters } from "@/components/filters/use-filters";
import { useShortcuts } from "@/components/shell/use-shortcuts";
import { STATUS_LOOKS } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Empty } from "@/components/ui/states";
import { useToast } from "@/components/ui/toast";
import type { Action } from "@/lib/contract/actions";
import { headlineOf } from "@/lib/domain/headline";
import { usePrefetchedDetail } from "@/lib/queries/action-detail";
import { useInbox } from "@/lib/queries/inbox";
import { NO_ASKS, nextWaiting } from "@/lib/queries/inbox-list";
import { useViewers } from "@/lib/queries/presence";
import { showAction, useOpenId } from "./address";
import { Card } from "./card/card";
import { NothingWaiting } from "./nothing-waiting";
import { INBOX_FILTERS, Queue } from "./queue";

/** From this width the list and the card stand side by side. */
const TWO_PANES = "(min-width: 48rem)";

export function Inbox(): ReactNode {
  const filters = useFilters(INBOX_FILTERS);
  const { query, clearSettled } = useInbox(filters);
  const list = query.data ?? NO_ASKS;
  const openId = useOpenId();
  const viewers = useViewers();
  const [toast, say] = useToast();
  // A card that opened by itself leaves the focus where it is.
  const [unasked, setUnasked] = useState<string>();
  const open = useCallback((id: string | undefined) => {
    setUnasked(undefined);
    showAction(id);
  }, []);

  const upNext = nextWaiting(list, openId ?? "");
  usePrefetchedDetail(upNext);
  useEffect(() => {
    if (openId || !upNext || location.pathname !== "/inbox" || !matchMedia(TWO_PANES).matches) return;
    setUnasked(upNext);
    showAction(upNext, { replace: true });
  }, [openId, upNext]);

  const at = list.ids.indexOf(openId ?? "");
  const [previous, next] = [list.ids[at - 1], list.ids[at + 1]];
  useShortcuts({ j: () => next && open(next), k: () => previous && open(previous) });

  const onDecided = (action: Action): void => {
    const what = action.status === "pending" ? "First of two approvals" : STATUS_LOOKS[action.status][0];
    say(`${what}: ${headlineOf(action)}`);
    if (upNext) open(upNext);
  };

  const isEmpty =
    query.data?.ids.length === 0 && !query.isPlaceholderData && Object.keys(filters).length === 0 && !openId;
  return (
    <div className={clsx("relative flex h-full", isEmpty && "flex-col")}>
      <div
        className={clsx(
          "flex min-w-0 flex-col",
          !isEmpty && "w-full md:w-80 md:shrink-0 md:border-r xl:w-92",
          openId && "max-md:invisible",
        )}
      >
        <Queue
          query={query}
          filters={filters}
          openId={openId}
          viewers={viewers}
          onOpen={open}
          onClearSettled={() => {
            if (openId && list.settled.has(openId)) open(upNext);
            clearSettled();
          }}
          say={say}
        />
      </div>
      {openId ? (
        <div className="min-w-0 flex-1 bg-surface max-md:absolute max-md:inset-0">
          <Card
            key={openId}
            id={openId}
            viewers={viewers.filter(({ actionId }) => actionId === openId).map(({ name }) => name)}
            takesFocus={openId !== unasked}
            onDecided={onDecided}
            back={
              <Button
                variant="ghost"
                className="md:hidden"
                aria-label="Back to the list"
                onClick={() => open(undefined)}
              >
                <ArrowLeft aria-hidden />
              </Button>
            }
            pager={
              at >= 0 && (
                <>
                  <Button
                    variant="ghost"
                    aria-label="Previous action"
                    disabled={!previous}
                    onClick={() => open(previous)}
                  >
                    <ChevronUp aria-hidden />
                  </Button>
                  <Button variant="ghost" aria-label="Next action" disabled={!next} onClick={() => open(next)}>
                    <ChevronDown aria-hidden />
                  </Button>
                </>
              )
            }
          />
        </div>
      ) : isEmpty ? (
        <NothingWaiting />
      ) : (
        <div className="flex-1 self-center max-md:hidden">
          {query.data && <Empty icon={InboxIcon} title="No action is open" />}
        </div>
      )}
      {toast}
    </div>
  );
}
