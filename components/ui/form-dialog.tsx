"use client";

import type { ReactNode } from "react";
import { Button } from "./button";
import { Dialog } from "./dialog";
import { formValues } from "./field";
import { ErrorNotice } from "./states";

interface FormDialogProps {
  title: string;
  /** The words on its button. */
  verb: string;
  danger?: boolean;
  mutation: { isPending: boolean; error: Error | null };
  onSubmit(value: (name: string) => string): void;
  onClose(): void;
  children: ReactNode;
}

/** A dialog around one mutation. It is open while it is rendered, and keeps what was typed after a failure. */
export function FormDialog({ title, verb, danger, mutation, onSubmit, onClose, children }: FormDialogProps): ReactNode {
  return (
    <Dialog open title={title} onClose={onClose}>
      <form className="flex flex-col gap-4" onSubmit={(event) => onSubmit(formValues(event))}>
        {children}
        <ErrorNotice error={mutation.error} />
        <div className="flex justify-end gap-2">
          <Button variant="ghost" onClick={onClose}>
            Cancel
          </Button>
          <Button type="submit" variant={danger ? "danger" : "primary"} disabled={mutation.isPending}>
            {verb}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
