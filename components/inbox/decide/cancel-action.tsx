"use client";

import { Ban } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { ErrorNotice } from "@/components/ui/states";
import type { Action } from "@/lib/contract/actions";
import { canBecome } from "@/lib/domain/status";
import { useCancel } from "@/lib/queries/action-detail";

export function CancelAction({ action }: { action: Action }): ReactNode {
  const [open, setOpen] = useState(false);
  const cancel = useCancel(action.id);
  const possible = canBecome(action.status, "cancelled") && !action.redeemedAt && !action.outcome;
  const close = (): void => setOpen(false);
  return (
    <>
      {possible && (
        <Button
          variant="ghost"
          aria-label="Cancel this action"
          title="Cancel this action"
          onClick={() => setOpen(true)}
        >
          <Ban aria-hidden />
        </Button>
      )}
      <Dialog open={open} onClose={close} title="Cancel this action?">
        <p className="text-muted">
          {action.status === "pending"
            ? "It will not run. Unlike a denial, this teaches Sayso nothing, and the agent may ask again."
            : "This takes back its grant, unless the agent has used it by now."}
        </p>
        <ErrorNotice error={cancel.error} />
        <div className="flex justify-end gap-2">
          <Button onClick={close}>Keep it</Button>
          <Button
            variant="danger"
            disabled={cancel.isPending}
            onClick={() => cancel.mutate(undefined, { onSuccess: close })}
          >
            Cancel it
          </Button>
        </div>
      </Dialog>
    </>
  );
}
