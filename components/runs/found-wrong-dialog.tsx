"use client";

import type { ReactNode } from "react";
import { Field, Textarea } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Text } from "@/components/ui/text";
import type { Action } from "@/lib/contract/actions";
import { formatAmount } from "@/lib/domain/money";
import { describeCall } from "@/lib/domain/wording";
import { useFinding } from "@/lib/queries/budget";

export function FoundWrongDialog({ action, onClose }: { action: Action; onClose(): void }): ReactNode {
  const finding = useFinding();
  return (
    <FormDialog
      danger
      title="Mark this action as wrong"
      verb="Mark as wrong"
      mutation={finding}
      onClose={onClose}
      onSubmit={(value) =>
        finding.mutate(
          { finding: "wrong", actions: [action.id], note: value("note") || undefined },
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
    </FormDialog>
  );
}
