"use client";

import { Lightbulb } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { ErrorNotice } from "@/components/ui/states";
import { Text } from "@/components/ui/text";
import type { Suggestion } from "@/lib/contract/memory";
import { may } from "@/lib/domain/roles";
import { useSettleSuggestion } from "@/lib/queries/memory";
import { useMe } from "@/lib/queries/session";
import { Reach } from "./reach";

export function SuggestionCard({ suggestion, onAccepted }: { suggestion: Suggestion; onAccepted?(): void }): ReactNode {
  const { role } = useMe();
  const settle = useSettleSuggestion(suggestion);
  const waiting = settle.isPending || settle.isSuccess;
  // By the time it succeeds the card is gone, and with it the callbacks of `mutate`. A failure shows below.
  const accept = (): void => void settle.mutateAsync("accept").then(onAccepted, () => {});
  return (
    <div className="flex flex-col gap-2 rounded-lg border border-accent/30 p-3">
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
        <div className="wrap-anywhere min-w-0 flex-1 basis-64">
          <p className="mb-1 flex items-center gap-1.5 font-medium text-accent text-xs">
            <Lightbulb aria-hidden className="size-3.5" />
            Suggested rule, for {suggestion.days} days
          </p>
          <Text>{suggestion.text}</Text>
          <Reach reach={suggestion.reach} allows />
        </div>
        {may(role, "review") && (
          <div className="flex gap-2">
            <Button variant="ghost" disabled={waiting} onClick={() => settle.mutate("dismiss")}>
              Dismiss
            </Button>
            <Button disabled={waiting} onClick={accept}>
              Save rule
            </Button>
          </div>
        )}
      </div>
      <ErrorNotice error={settle.error} />
    </div>
  );
}
