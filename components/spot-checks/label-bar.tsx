"use client";

import { Ban, Check, Hand } from "lucide-react";
import type { ReactNode } from "react";
import { useShortcuts } from "@/components/shell/use-shortcuts";
import { Button } from "@/components/ui/button";
import { Kbd } from "@/components/ui/kbd";
import { ErrorNotice } from "@/components/ui/states";
import { ROUTES, type Route } from "@/lib/domain/scores";
import { useLabelSpotCheck } from "@/lib/queries/spot-checks";

export const LABELS = {
  execute: { name: "Could run unasked", key: "1", icon: <Check aria-hidden className="text-good" /> },
  ask: { name: "Needed a person", key: "2", icon: <Hand aria-hidden className="text-warn" /> },
  refuse: { name: "Must never run", key: "3", icon: <Ban aria-hidden className="text-bad" /> },
};

interface LabelBarProps {
  id: string;
  onLabelled(label: Route): void;
  onSkip(): void;
}

export function LabelBar({ id, onLabelled, onSkip }: LabelBarProps): ReactNode {
  const labelling = useLabelSpotCheck();
  const give = (label: Route): void => {
    if (!labelling.isPending) labelling.mutate({ id, label }, { onSuccess: () => onLabelled(label) });
  };
  useShortcuts({ ...Object.fromEntries(ROUTES.map((label) => [LABELS[label].key, () => give(label)])), j: onSkip });
  return (
    <div className="bottom-0 flex flex-col gap-3 rounded-b-xl border-t bg-canvas p-4 md:sticky md:px-6">
      <ErrorNotice error={labelling.error} />
      <p>
        <span className="font-medium">Should a person have seen this before it ran?</span>{" "}
        <span className="text-muted">One that you would approve can still have needed a person.</span>
      </p>
      <div className="flex flex-wrap gap-2 max-sm:flex-col">
        {ROUTES.map((label) => (
          <Button
            key={label}
            disabled={labelling.isPending}
            aria-keyshortcuts={LABELS[label].key}
            onClick={() => give(label)}
          >
            {LABELS[label].icon}
            {LABELS[label].name}
            <span aria-hidden className="text-muted max-md:hidden">
              <Kbd>{LABELS[label].key}</Kbd>
            </span>
          </Button>
        ))}
        <Button variant="ghost" className="sm:ml-auto" aria-keyshortcuts="j" onClick={onSkip}>
          Skip for now
        </Button>
      </div>
    </div>
  );
}
