"use client";

import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Field, Input, Select } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import type { Account } from "@/lib/contract/budget";
import { useTopUp } from "@/lib/queries/budget";

export function TopUp({ account }: { account: Account }): ReactNode {
  const [open, setOpen] = useState(false);
  const topUp = useTopUp(account.id);
  const close = (): void => {
    setOpen(false);
    topUp.reset();
  };
  return (
    <>
      <Button onClick={() => setOpen(true)}>Top up…</Button>
      {open && (
        <FormDialog
          title="Top up the budget"
          verb="Top up"
          mutation={topUp}
          onClose={close}
          onSubmit={(value) =>
            topUp.mutate(
              {
                account: value("account") === "day" ? "day" : "run",
                amount: Number(value("amount")),
                reason: value("reason"),
              },
              { onSuccess: close },
            )
          }
        >
          <p className="text-muted">This lets more run unreviewed. It goes into the audit log under your name.</p>
          <Field label="Budget">
            <Select name="account" defaultValue={account.day.remaining < account.run.remaining ? "day" : "run"}>
              <option value="run">This run</option>
              <option value="day">This agent, for 24 hours</option>
            </Select>
          </Field>
          <Field label="Amount">
            <Input name="amount" type="number" inputMode="decimal" min="0.01" step="0.01" required />
          </Field>
          <Field label="Reason">
            <Input name="reason" required />
          </Field>
        </FormDialog>
      )}
    </>
  );
}
