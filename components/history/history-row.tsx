import Link from "next/link";
import type { ReactNode } from "react";
import { Badge, StatusBadge } from "@/components/ui/badge";
import { Text } from "@/components/ui/text";
import { RelativeTime } from "@/components/ui/time";
import type { ActionSummary } from "@/lib/contract/action-list";
import { useSummary } from "@/lib/queries/action-summaries";
import { ActionMarks } from "./action-marks";

export function HistoryRow({ listed }: { listed: ActionSummary }): ReactNode {
  const action = useSummary(listed.id, listed).data ?? listed;
  return (
    <li className="border-t first:border-t-0">
      <Link
        href={`/inbox/${action.id}`}
        prefetch={false}
        className="grid grid-cols-[minmax(0,1fr)_auto] gap-x-4 gap-y-1 px-3 py-2.5 -outline-offset-2 hover:bg-canvas md:grid-cols-[5rem_minmax(0,1fr)_11rem_5rem] md:px-4"
      >
        <span>
          <StatusBadge status={action.status} />
        </span>
        <span className="col-span-2 min-w-0 max-md:row-start-2 md:col-span-1">
          <span className="flex flex-wrap items-center gap-x-2 gap-y-1">
            <span className="truncate font-medium">
              <Text>{action.headline}</Text>
            </span>
            {action.edited && <Badge tone="accent">Edited</Badge>}
            <ActionMarks {...action} />
          </span>
          <span className="mt-0.5 block truncate text-muted text-xs">
            <Text>{action.reason}</Text>
          </span>
        </span>
        <span className="col-span-2 min-w-0 text-muted text-xs max-md:row-start-3 md:col-span-1">
          <span className="block truncate leading-5">
            <Text>{action.service}</Text> · <Text>{action.agent}</Text>
          </span>
          {action.decidedBy && (
            <span className="mt-0.5 block truncate">
              by <Text>{action.decidedBy}</Text>
            </span>
          )}
        </span>
        <span className="text-right text-muted text-xs leading-5">
          <RelativeTime at={action.createdAt} />
        </span>
      </Link>
    </li>
  );
}
