"use client";

import { X } from "lucide-react";
import { type ReactNode, type SubmitEvent, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field, formValues, Textarea } from "@/components/ui/field";
import { ErrorNotice } from "@/components/ui/states";
import { LIMITS } from "@/lib/contract/limits";
import { useDenyMany } from "@/lib/queries/inbox";

interface BulkDenyProps {
  selected: string[];
  waiting: string[];
  onSelect(ids: string[]): void;
  onDone(words: string): void;
}

const asks = (count: number): string => `${count.toLocaleString("en-US")} ${count === 1 ? "Ask" : "Asks"}`;

/** There is no bulk approval: each action that runs was looked at. */
export function BulkDeny({ selected, waiting, onSelect, onDone }: BulkDenyProps): ReactNode {
  // Fixed as the dialog opens, so that the number confirmed is the number denied.
  const [ids, setIds] = useState<string[] | null>(null);
  const deny = useDenyMany();
  const submit = (event: SubmitEvent<HTMLFormElement>): void =>
    deny.mutate(
      { ids: ids ?? [], note: formValues(event)("note").trim() || undefined },
      {
        onSuccess: ({ denied, skipped }) => {
          setIds(null);
          onSelect([]);
          onDone(
            `Denied ${asks(denied.length)}.${skipped[0] ? ` Skipped ${skipped.length}: ${skipped[0].message}` : ""}`,
          );
        },
      },
    );
  return (
    <>
      {selected.length > 0 && (
        <div className="flex shrink-0 items-center gap-1 border-t bg-canvas px-2 py-3">
          <Button variant="ghost" aria-label="Select none" onClick={() => onSelect([])}>
            <X aria-hidden />
          </Button>
          <span className="flex-1 truncate font-medium tabular-nums">{asks(selected.length)}</span>
          {selected.length < waiting.length && (
            <Button variant="ghost" onClick={() => onSelect(waiting)}>
              Select all
            </Button>
          )}
          <Button variant="danger" onClick={() => setIds(selected)}>
            Deny selected
          </Button>
        </div>
      )}
      <Dialog open={ids !== null} onClose={() => setIds(null)} title={`Deny ${asks(ids?.length ?? 0)}?`}>
        <form onSubmit={submit} className="flex flex-col gap-4">
          <Field label="Tell the agents why (optional)" hint="Each denial goes into its persona's memory.">
            <Textarea
              name="note"
              rows={3}
              maxLength={LIMITS.noteCharacters}
              onKeyDown={({ key, ctrlKey, metaKey, repeat, currentTarget }) =>
                key === "Enter" &&
                (ctrlKey || metaKey) &&
                !repeat &&
                !deny.isPending &&
                currentTarget.form?.requestSubmit()
              }
            />
          </Field>
          <ErrorNotice error={deny.error} />
          <Button type="submit" variant="danger" className="self-end" disabled={deny.isPending}>
            {deny.isPending ? "Denying…" : `Deny ${asks(ids?.length ?? 0)}`}
          </Button>
        </form>
      </Dialog>
    </>
  );
}
