"use client";

import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/states";
import { signInProblem } from "@/lib/contract/session";
import { signOn as startSignOn, useSignIn } from "@/lib/queries/session";
import { CredentialsForm } from "./credentials-form";
import { Doorway } from "./doorway";

interface Props {
  needsFirstAdmin: boolean;
  /** The identity provider's name, if there is one. */
  signOn?: string;
  /** Why signing on failed. */
  error?: string;
}

export function SignIn({ needsFirstAdmin, signOn, error }: Props): ReactNode {
  const signIn = useSignIn();
  return (
    <Doorway title="Sign in">
      {needsFirstAdmin && !signOn && (
        <Notice tone="accent">
          There is no admin yet. Open the one-time link that Sayso printed in its terminal to create the first.
        </Notice>
      )}
      {error && signIn.isIdle && <Notice tone="bad">{signInProblem(error)}</Notice>}
      {signOn && (
        <>
          <Button onClick={startSignOn}>Continue with {signOn}</Button>
          <p className="flex items-center gap-3 text-muted text-xs before:flex-1 before:border-line before:border-t after:flex-1 after:border-line after:border-t">
            or with a password
          </p>
        </>
      )}
      <CredentialsForm submitLabel="Sign in" state={signIn} onSubmit={signIn.mutate} />
    </Doorway>
  );
}
