"use client";

import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Field, formValues, Input } from "@/components/ui/field";
import { Page, Panel } from "@/components/ui/page";
import { ErrorNotice, Notice } from "@/components/ui/states";
import { useChangePassword, useMe } from "@/lib/queries/session";

export function Account(): ReactNode {
  const { name, role, services } = useMe();
  const change = useChangePassword();
  return (
    <Page title="Account" description={`${name}, ${role} of ${services.join(", ") || "all services"}`}>
      <Panel title="Change your password" description="This signs you out everywhere else." className="max-w-md">
        <form
          method="post"
          className="flex flex-col gap-4"
          onSubmit={(event) => {
            const [form, value] = [event.currentTarget, formValues(event)];
            change.mutate(
              { current: value("current"), password: value("password") },
              { onSuccess: () => form.reset() },
            );
          }}
        >
          <Field label="Current password">
            <Input name="current" type="password" autoComplete="current-password" required />
          </Field>
          <Field label="New password" hint="At least 8 characters.">
            <Input name="password" type="password" autoComplete="new-password" minLength={8} required />
          </Field>
          <ErrorNotice error={change.error} />
          {change.isSuccess && <Notice tone="good">Your password has been changed.</Notice>}
          <Button type="submit" variant="primary" className="self-start" disabled={change.isPending}>
            Change password
          </Button>
        </form>
      </Panel>
    </Page>
  );
}
