"use client";

import { useVirtualizer } from "@tanstack/react-virtual";
import { type KeyboardEvent, type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import type { InboxList } from "@/lib/queries/inbox-list";
import type { Viewer } from "@/lib/queries/presence";
import { AskRow, PassingRow, ROW_HEIGHT } from "./ask-row";
import { useFlying } from "./use-flying";

interface AskListProps {
  list: InboxList;
  openId?: string;
  /** Null for somebody who cannot decide. */
  checked: ReadonlySet<string> | null;
  viewers: Viewer[];
  onOpen(id: string): void;
  onCheck(id: string): void;
}

function moveFocus(event: KeyboardEvent): void {
  const row = (event.target as Element).closest("li");
  const next = { ArrowDown: row?.nextElementSibling, ArrowUp: row?.previousElementSibling }[event.key];
  if (!next) return;
  event.preventDefault();
  next.querySelector<HTMLElement>(event.target instanceof HTMLInputElement ? "input, a" : "a")?.focus();
}

/** Draws only the rows in view. */
export function AskList({
  list: { ids, settled },
  openId,
  checked,
  viewers,
  onOpen,
  onCheck,
}: AskListProps): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const lastOpen = useRef(openId);
  const virtual = useVirtualizer({
    count: ids.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 10,
  });
  const [flying, onScroll] = useFlying();
  const bringIntoView = useEffectEvent((id: string) => {
    if (ids.includes(id)) virtual.scrollToIndex(ids.indexOf(id));
  });
  useEffect(() => {
    if (openId) bringIntoView(openId);
    // On a phone the card covered the list, and the reader comes back to its row.
    else if (lastOpen.current) scroller.current?.querySelector<HTMLElement>(`a[href$="/${lastOpen.current}"]`)?.focus();
    lastOpen.current = openId;
  }, [openId]);

  const rows = virtual.getVirtualItems().map(({ index }) => ({ index, id: ids[index] ?? "" }));
  const tabStop = rows.some(({ id }) => id === openId) ? openId : ids[virtual.range?.startIndex ?? 0];
  return (
    <div ref={scroller} onScroll={onScroll} className="min-h-0 flex-1 overflow-y-auto overscroll-contain">
      <ul aria-label="Asks" onKeyDown={moveFocus} className="relative" style={{ height: virtual.getTotalSize() }}>
        {rows.map(({ id, index }, place) =>
          flying && virtual.isScrolling ? (
            <PassingRow key={place} index={index} />
          ) : (
            <AskRow
              key={id}
              id={id}
              index={index}
              total={ids.length}
              current={id === openId}
              tabStop={id === tabStop}
              checked={settled.has(id) ? undefined : checked?.has(id)}
              selecting={Boolean(checked?.size)}
              viewer={viewers.find(({ actionId }) => actionId === id)?.name}
              onOpen={onOpen}
              onCheck={onCheck}
            />
          ),
        )}
      </ul>
    </div>
  );
}
