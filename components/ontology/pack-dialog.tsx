"use client";

import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { ErrorNotice, Loaded } from "@/components/ui/states";
import type { StoredOntology } from "@/lib/contract/ontology";
import { useOntologyChange, usePacks } from "@/lib/queries/ontology";

interface PackDialogProps {
  stored: StoredOntology;
  onApplied(): void;
  onClose(): void;
}

export function PackDialog({ stored, onApplied, onClose }: PackDialogProps): ReactNode {
  const [pack, setPack] = useState("");
  const change = useOntologyChange(stored.service);
  return (
    <Dialog wide open onClose={onClose} title="Start from a pack">
      <p className="text-muted">
        A pack replaces this service’s ontology, policy and budget limits at once, and the budget is then enforced. The
        version before it is kept.
      </p>
      <Loaded query={usePacks()}>
        {(packs) => (
          <div role="radiogroup" aria-label="Packs" className="divide-y overflow-hidden rounded-lg border">
            {packs.map(({ name, title, summary, policy, budget }) => (
              <label key={name} className="flex cursor-pointer gap-3 p-3 hover:bg-canvas has-checked:bg-accent-soft">
                <input
                  type="radio"
                  name="pack"
                  className="mt-0.5 size-4 shrink-0"
                  checked={pack === name}
                  onChange={() => setPack(name)}
                />
                <span className="min-w-0 flex-1">
                  <span className="flex flex-wrap items-baseline justify-between gap-x-3">
                    <span className="font-medium">{title}</span>
                    <span className="text-muted text-xs tabular-nums first-letter:uppercase">
                      {policy} · {budget.run.toLocaleString("en-US")} a run · {budget.day.toLocaleString("en-US")} a day
                    </span>
                  </span>
                  <span className="block text-muted text-xs">{summary}</span>
                </span>
              </label>
            ))}
          </div>
        )}
      </Loaded>
      <ErrorNotice error={change.error} />
      <Button
        variant="primary"
        className="self-end"
        disabled={!pack || change.isPending}
        onClick={() => change.mutate({ pack, version: stored.version }, { onSuccess: onApplied })}
      >
        Apply pack
      </Button>
    </Dialog>
  );
}
