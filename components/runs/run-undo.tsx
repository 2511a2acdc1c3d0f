"use client";

import type { ReactNode } from "react";
import { UndoSteps } from "@/components/risk/undo-steps";
import { Badge, type Tone } from "@/components/ui/badge";
import { Loaded } from "@/components/ui/states";
import { Text } from "@/components/ui/text";
import type { ActionUndo } from "@/lib/contract/reversibility";
import { useRunUndo } from "@/lib/queries/runs";

const LOOKS: Record<ActionUndo["state"], [string, Tone]> = {
  ready: ["Can be undone", "good"],
  undone: ["Undone", "accent"],
  impossible: ["Cannot be undone", "bad"],
  unknown: ["Outcome unknown", "warn"],
};

/** What it would take to undo each of a run's writes. */
export function RunUndo({ runId }: { runId: string }): ReactNode {
  return (
    <Loaded query={useRunUndo(runId)}>
      {({ items }) => (
        <>
          <p className="text-muted">
            {items.length === 0
              ? "This run has written nothing."
              : "Newest first. Sayso runs no tools itself: the agent’s client runs these calls, each as a guarded action."}
          </p>
          <ol className="flex flex-col gap-4">
            {items.map(({ actionId, call, state, text, steps }) => (
              <li key={actionId} className="flex min-w-0 flex-col gap-1.5">
                <p className="wrap-anywhere flex flex-wrap items-center gap-2 font-medium">
                  <Text>{call}</Text>
                  <Badge tone={LOOKS[state][1]}>{LOOKS[state][0]}</Badge>
                </p>
                <p className="wrap-anywhere text-muted text-xs">
                  <Text>{text}</Text>
                </p>
                <UndoSteps steps={steps} />
              </li>
            ))}
          </ol>
        </>
      )}
    </Loaded>
  );
}
