"use client";

import Link from "next/link";
import { type ReactNode, useState } from "react";
import { Badge, StatusBadge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { ErrorNotice } from "@/components/ui/states";
import { Text } from "@/components/ui/text";
import { RelativeTime } from "@/components/ui/time";
import type { Action } from "@/lib/contract/actions";
import type { RunStep } from "@/lib/contract/runs";
import { headlineOf } from "@/lib/domain/headline";
import { formatAmount } from "@/lib/domain/money";
import { may } from "@/lib/domain/roles";
import { holdsGrant } from "@/lib/domain/status";
import { useFinding } from "@/lib/queries/budget";
import { useMe } from "@/lib/queries/session";
import { FoundWrongDialog } from "./found-wrong-dialog";

function bookingText({ action, entry }: RunStep): string {
  if (!entry) return action.reversibility.mutates ? "Not charged" : "Read";
  if (entry.state === "approved") return `${formatAmount(entry.exposure)} apart`;
  if (entry.state === "released") return "Released";
  return entry.state === "confirmed" ? "Freed" : `−${formatAmount(entry.held + entry.exposure)}`;
}

function Remarks({ step: { action, entry } }: { step: RunStep }): ReactNode {
  const finding = entry?.state === "confirmed" ? "Confirmed" : entry?.state === "wrong" && "Found wrong";
  const remarks = [
    action.route !== "execute" && action.reasons[0]?.text,
    action.wouldRoute && action.wouldRoute !== action.route && `Outside shadow mode it would ${action.wouldRoute}.`,
    action.decision && `Decided by ${action.decision.by}.`,
    action.outcome?.ok === false && "The tool failed.",
    finding && `${finding} by ${entry?.changedBy}${entry?.note ? `: ${entry.note}` : "."}`,
  ];
  const text = remarks.filter(Boolean).join(" ");
  return (
    <p className="wrap-anywhere mt-0.5 text-muted text-xs">
      <RelativeTime at={action.createdAt} />
      {text && " · "}
      <Text>{text}</Text>
    </p>
  );
}

export function Timeline({ steps }: { steps: RunStep[] }): ReactNode {
  const reviews = may(useMe().role, "review");
  const finding = useFinding();
  const [doubted, setDoubted] = useState<Action | null>(null);
  return (
    <>
      <ErrorNotice error={finding.error} />
      <ol aria-label="Timeline" className="-mx-4 divide-y border-t md:-mx-5">
        {steps.map((step, index) => {
          const { action, entry } = step;
          const open = reviews && action.reversibility.mutates && holdsGrant(action.status) && entry?.state !== "wrong";
          return (
            <li key={action.id} className="flex flex-wrap items-center gap-x-3 gap-y-1 px-4 py-2.5 md:px-5">
              <div className="flex min-w-0 flex-1 basis-64 gap-3">
                <span className="min-w-5 pt-0.5 text-muted text-xs tabular-nums">{index + 1}</span>
                <div className="min-w-0">
                  <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
                    <Link prefetch={false} href={`/inbox/${action.id}`} className="wrap-anywhere hover:underline">
                      <Text>{headlineOf(action)}</Text>
                    </Link>
                    <StatusBadge status={action.status} />
                    {entry?.state === "wrong" && <Badge tone="bad">Found wrong</Badge>}
                  </div>
                  <Remarks step={step} />
                </div>
              </div>
              {open && (
                <div className="ml-5.5 flex md:ml-0">
                  {entry?.state === "charged" && (
                    <Button
                      variant="ghost"
                      disabled={finding.isPending}
                      onClick={() => finding.mutate({ finding: "confirmed", actions: [action.id] })}
                    >
                      Confirm
                    </Button>
                  )}
                  <Button variant="ghost" onClick={() => setDoubted(action)}>
                    Wrong…
                  </Button>
                </div>
              )}
              <div className="ml-auto min-w-24 text-right tabular-nums">
                <p className={entry?.held ? "font-medium" : "text-muted"}>{bookingText(step)}</p>
                <p className="text-muted text-xs">{formatAmount(step.remainingAfter)} left then</p>
              </div>
            </li>
          );
        })}
      </ol>
      {doubted && <FoundWrongDialog action={doubted} onClose={() => setDoubted(null)} />}
    </>
  );
}
