import clsx from "clsx";
import type { ReactNode } from "react";
import type { Status } from "@/lib/domain/status";

export const TONES = {
  neutral: "bg-raised text-muted",
  accent: "bg-accent-soft text-accent",
  good: "bg-good-soft text-good",
  warn: "bg-warn-soft text-warn",
  bad: "bg-bad-soft text-bad",
};
export type Tone = keyof typeof TONES;

export function Badge({ tone = "neutral", children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return (
    <span
      className={clsx(
        "inline-flex shrink-0 items-center gap-1 whitespace-nowrap rounded px-1.5 py-0.5 font-medium text-xs [&_svg]:size-3",
        TONES[tone],
      )}
    >
      {children}
    </span>
  );
}

export const STATUS_LOOKS: Record<Status, [string, Tone]> = {
  cleared: ["Executed", "good"],
  pending: ["Waiting", "warn"],
  approved: ["Approved", "good"],
  denied: ["Denied", "bad"],
  answered: ["Answered", "accent"],
  refused: ["Refused", "bad"],
  expired: ["Expired", "neutral"],
  cancelled: ["Cancelled", "neutral"],
};

export function StatusBadge({ status }: { status: Status }): ReactNode {
  const [name, tone] = STATUS_LOOKS[status];
  return <Badge tone={tone}>{name}</Badge>;
}
