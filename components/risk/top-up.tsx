"use client";

import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field, formValues, Input, Select } from "@/components/ui/field";
import { ErrorNotice } from "@/components/ui/states";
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
      <Dialog open={open} onClose={close} title="Top up the budget">
        <form
          className="flex flex-col gap-4"
          onSubmit={(event) => {
            event.stopPropagation();
            const value = formValues(event);
            const which = value("account") === "day" ? "day" : "run";
            topUp.mutate(
              { account: which, amount: Number(value("amount")), reason: value("reason") },
              { onSuccess: close },
            );
          }}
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
          <ErrorNotice error={topUp.error} />
          <Button type="submit" variant="primary" className="self-end" disabled={topUp.isPending}>
            Top up
          </Button>
        </form>
      </Dialog>
    </>
  );
}
