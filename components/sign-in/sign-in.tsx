"use client";

import type { ReactNode } from "react";
import { Notice } from "@/components/ui/states";
import { useSignIn } from "@/lib/queries/session";
import { CredentialsForm } from "./credentials-form";
import { Doorway } from "./doorway";

export function SignIn({ needsFirstAdmin }: { needsFirstAdmin: boolean }): ReactNode {
  const signIn = useSignIn();
  return (
    <Doorway title="Sign in">
      {needsFirstAdmin && (
        <Notice tone="accent">
          There is no admin yet. Open the one-time link that Sayso printed in its terminal to create the first.
        </Notice>
      )}
      <CredentialsForm submitLabel="Sign in" state={signIn} onSubmit={signIn.mutate} />
    </Doorway>
  );
}
