"use client";

import clsx from "clsx";
import { Check, Eye, Flag, Minus, TriangleAlert, X } from "lucide-react";
import { type MouseEvent, memo, type ReactNode } from "react";
import { STATUS_LOOKS } from "@/components/ui/badge";
import { Text } from "@/components/ui/text";
import { RelativeTime } from "@/components/ui/time";
import type { ActionSummary } from "@/lib/contract/action-list";
import { useSummary } from "@/lib/queries/action-summaries";

/** Every row has this height, so that nothing that happens to one can move another. */
export const ROW_HEIGHT = 64;

function Mark({
  icon: Icon,
  className,
  children,
}: {
  icon: typeof Eye;
  className: string;
  children: string;
}): ReactNode {
  return (
    <span className="flex shrink-0 items-center gap-1">
      <Icon aria-hidden className={clsx("size-3", className)} />
      {children}
    </span>
  );
}

function Outcome({ status }: Pick<ActionSummary, "status">): ReactNode {
  if (status === "approved") return <Check aria-hidden className="size-4 text-good" />;
  return status === "denied" ? <X aria-hidden className="size-4 text-bad" /> : <Minus aria-hidden className="size-4" />;
}

function SecondLine({ ask, viewer }: { ask: ActionSummary; viewer?: string }): ReactNode {
  if (ask.status !== "pending") {
    const by = ask.status !== "cancelled" && ask.decidedBy;
    return (
      <span className="truncate">
        {STATUS_LOOKS[ask.status][0]}
        {by && <Text>{` by ${by}`}</Text>}
      </span>
    );
  }
  return (
    <>
      <span className="min-w-0 flex-1 truncate">
        <Text>{ask.service}</Text> · <Text>{ask.agent}</Text>
      </span>
      {viewer && (
        <span title={`${viewer} is looking at this`} className="shrink-0 text-accent">
          <Eye aria-hidden className="size-3.5" />
          <span className="sr-only">{viewer} is looking at this</span>
        </span>
      )}
      {ask.endorsedBy && (
        <Mark icon={Check} className="text-good">
          1 of 2
        </Mark>
      )}
      {ask.flags.length > 0 && (
        <Mark icon={Flag} className="text-bad">
          Already ran
        </Mark>
      )}
      {ask.permanent && (
        <Mark icon={TriangleAlert} className="text-bad">
          No undo
        </Mark>
      )}
    </>
  );
}

function Skeleton(): ReactNode {
  return (
    <>
      <span className="sr-only">Loading</span>
      <span className="my-1 h-3 w-3/4 rounded bg-raised" />
      <span className="my-0.5 h-2.5 w-2/5 rounded bg-raised" />
    </>
  );
}

/** Stands in for a row that flies past, and fetches nothing. */
export function PassingRow({ index }: { index: number }): ReactNode {
  return (
    <li
      style={{ top: index * ROW_HEIGHT, height: ROW_HEIGHT }}
      className="absolute inset-x-0 flex flex-col justify-center gap-1 border-b pr-3 pl-11 contain-strict md:pl-9"
    >
      <Skeleton />
    </li>
  );
}

interface AskRowProps {
  id: string;
  index: number;
  total: number;
  current: boolean;
  /** The list is one stop for Tab, and the arrow keys move within it. */
  tabStop: boolean;
  /** Undefined where the row cannot be selected. */
  checked?: boolean;
  selecting: boolean;
  viewer?: string;
  onOpen(id: string): void;
  onCheck(id: string): void;
}

export const AskRow = memo(function AskRow(props: AskRowProps): ReactNode {
  const { id, index, total, current, tabStop, checked, selecting, viewer, onOpen, onCheck } = props;
  const { data: ask, error } = useSummary(id);
  const settled = ask && ask.status !== "pending";
  const tabIndex = tabStop ? 0 : -1;
  const open = (event: MouseEvent): void => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    onOpen(id);
  };
  return (
    <li
      aria-posinset={index + 1}
      aria-setsize={total}
      style={{ top: index * ROW_HEIGHT, height: ROW_HEIGHT }}
      className={clsx(
        "group absolute inset-x-0 flex border-b contain-strict",
        current ? "bg-accent-soft" : "hover:bg-canvas",
      )}
    >
      {checked === undefined ? (
        <span className="flex w-11 shrink-0 justify-center pt-3.5 text-muted md:w-9">
          {settled && <Outcome status={ask.status} />}
        </span>
      ) : (
        <label className="relative flex w-11 shrink-0 cursor-pointer justify-center pt-3.5 md:w-9">
          <input
            type="checkbox"
            aria-label={`Select ${ask?.headline ?? "this Ask"}`}
            tabIndex={tabIndex}
            checked={checked}
            onChange={() => onCheck(id)}
            className={clsx(
              "peer size-4",
              !selecting && "pointer-fine:opacity-0 focus-visible:opacity-100! group-hover:opacity-100!",
            )}
          />
          {!selecting && (
            <span className="pointer-events-none absolute top-[19px] hidden size-1.5 rounded-full bg-accent group-hover:hidden! peer-focus-visible:hidden! pointer-fine:block" />
          )}
        </label>
      )}
      <a
        href={`/inbox/${id}`}
        tabIndex={tabIndex}
        aria-current={current || undefined}
        onClick={open}
        className="flex min-w-0 flex-1 flex-col justify-center gap-1 pr-3 -outline-offset-2"
      >
        {ask ? (
          <>
            <span className="flex items-baseline gap-2">
              <span className={clsx("min-w-0 flex-1 truncate", settled ? "text-muted" : "font-medium")}>
                <Text>{ask.headline}</Text>
              </span>
              <span className="shrink-0 text-muted text-xs">
                <RelativeTime at={ask.createdAt} />
              </span>
            </span>
            <span className="flex items-center gap-2 text-muted text-xs">
              <SecondLine ask={ask} viewer={viewer} />
            </span>
          </>
        ) : error ? (
          <span className="text-muted text-xs">{error.message}</span>
        ) : (
          <Skeleton />
        )}
      </a>
    </li>
  );
});
