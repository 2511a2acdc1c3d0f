"use client";

import { type ReactNode, useEffect, useState } from "react";
import { Button } from "@/components/ui/button";
import { Field, formValues, Input } from "@/components/ui/field";
import { ErrorNotice } from "@/components/ui/states";

interface Props {
  submitLabel: string;
  newPassword?: boolean;
  state: { error: Error | null; isPending: boolean; isSuccess: boolean };
  onSubmit(credentials: { email: string; password: string }): void;
}

export function CredentialsForm({ submitLabel, newPassword, state, onSubmit }: Props): ReactNode {
  // Until the page's script runs, a submit would only reload it.
  const [ready, setReady] = useState(false);
  useEffect(() => setReady(true), []);
  return (
    <form
      method="post"
      className="flex flex-col gap-4"
      onSubmit={(event) => {
        const value = formValues(event);
        onSubmit({ email: value("email"), password: value("password") });
      }}
    >
      <Field label="Email">
        <Input name="email" type="email" autoComplete="username" required autoFocus />
      </Field>
      <Field label="Password" hint={newPassword && "At least 8 characters."}>
        <Input
          name="password"
          type="password"
          autoComplete={newPassword ? "new-password" : "current-password"}
          minLength={newPassword ? 8 : undefined}
          required
        />
      </Field>
      <ErrorNotice error={state.error} />
      <Button type="submit" variant="primary" disabled={!ready || state.isPending || state.isSuccess}>
        {submitLabel}
      </Button>
    </form>
  );
}
