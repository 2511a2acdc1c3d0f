"use client";

import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { ErrorNotice } from "@/components/ui/states";
import { formatAmount } from "@/lib/domain/money";
import { useProposedLimits } from "@/lib/queries/budget";

interface ProposedLimitsProps {
  service: string;
  onUse(limits: { run: number; day: number }): void;
}

/** Limits that fit the service's own runs. It saves nothing by itself. */
export function ProposedLimits({ service, onUse }: ProposedLimitsProps): ReactNode {
  const { data, error } = useProposedLimits(service);
  if (!data) return <ErrorNotice error={error} />;
  const { limits, runs, runsNeeded, wouldAsk } = data;
  if (!limits) {
    return (
      <p className="text-muted text-xs">
        Limits are proposed after {runsNeeded} runs that write. This service has had {runs}.
      </p>
    );
  }
  return (
    <div className="flex flex-wrap items-center gap-3 rounded-lg border bg-canvas p-3">
      <div className="min-w-0 flex-1 basis-56">
        <p className="font-medium">
          Proposed: {formatAmount(limits.run)} a run, {formatAmount(limits.day)} a day
        </p>
        <p className="text-muted text-xs">
          Of the last {runs} runs that wrote, {wouldAsk || "none"} would have asked for want of budget.
        </p>
      </div>
      <Button onClick={() => onUse(limits)}>Use these limits</Button>
    </div>
  );
}
