"use client";

import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field, formValues, Textarea } from "@/components/ui/field";
import { ErrorNotice } from "@/components/ui/states";
import { Text } from "@/components/ui/text";
import type { Action } from "@/lib/contract/actions";
import { formatAmount } from "@/lib/domain/money";
import { describeCall } from "@/lib/domain/wording";
import { useFinding } from "@/lib/queries/budget";

export function FoundWrongDialog({ action, onClose }: { action: Action; onClose(): void }): ReactNode {
  const finding = useFinding();
  return (
    <Dialog open onClose={onClose} title="Mark this action as wrong">
      <form
        className="flex flex-col gap-4"
        onSubmit={(event) =>
          finding.mutate(
            { finding: "wrong", actions: [action.id], note: formValues(event)("note") || undefined },
            { onSuccess: onClose },
          )
        }
      >
        <p className="wrap-anywhere font-medium">
          <Text>{describeCall(action)}</Text>
        </p>
        <p className="text-muted">
          It will count at its full loss of {formatAmount(action.budget.loss)}, and every further write of this run will
          ask. You cannot take this back.
        </p>
        <Field label="What was wrong?">
          <Textarea name="note" rows={2} />
        </Field>
        <ErrorNotice error={finding.error} />
        <Button type="submit" variant="danger" className="self-end" disabled={finding.isPending}>
          Mark as wrong
        </Button>
      </form>
    </Dialog>
  );
}
