"use client";

import { RotateCcw } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field, formValues, Textarea } from "@/components/ui/field";
import { ErrorNotice } from "@/components/ui/states";
import { LIMITS } from "@/lib/contract/limits";
import { useReopen } from "@/lib/queries/action-detail";
import { showAction } from "../address";

export function ReopenAction({ id }: { id: string }): ReactNode {
  const [open, setOpen] = useState(false);
  const reopen = useReopen(id);
  return (
    <>
      <Button onClick={() => setOpen(true)}>
        <RotateCcw aria-hidden />
        Reopen as an Ask
      </Button>
      <Dialog open={open} onClose={() => setOpen(false)} title="Reopen this refused action">
        <form
          className="flex flex-col gap-4"
          onSubmit={(event) =>
            reopen.mutate({ reason: formValues(event)("reason") }, { onSuccess: (ask) => showAction(ask.id) })
          }
        >
          <Field label="Why was the Refuse wrong?" hint="This is logged. The new Ask still needs an approval.">
            <Textarea name="reason" required rows={3} maxLength={LIMITS.noteCharacters} />
          </Field>
          <ErrorNotice error={reopen.error} />
          <Button type="submit" variant="primary" className="self-end" disabled={reopen.isPending}>
            Reopen
          </Button>
        </form>
      </Dialog>
    </>
  );
}
