import { Flag } from "lucide-react";
import type { ReactNode } from "react";
import { FLAG_NAMES } from "@/components/filters/filter-fields";
import { Badge } from "@/components/ui/badge";
import type { ActionSummary } from "@/lib/contract/action-list";

const SHADOW_TONES = { execute: "neutral", ask: "warn", refuse: "bad" } as const;

/** What sets an action apart from an ordinary one of its status. */
export function ActionMarks({ wouldRoute, flags }: Pick<ActionSummary, "wouldRoute" | "flags">): ReactNode {
  return (
    <>
      {wouldRoute && <Badge tone={SHADOW_TONES[wouldRoute]}>Shadow: would {wouldRoute}</Badge>}
      {flags.map((flag) => (
        <Badge key={flag} tone="bad">
          <Flag aria-hidden />
          {FLAG_NAMES[flag]}
        </Badge>
      ))}
    </>
  );
}
