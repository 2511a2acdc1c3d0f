"use client";

import type { ReactNode } from "react";
import { useSetup } from "@/lib/queries/session";
import { CredentialsForm } from "./credentials-form";
import { Doorway } from "./doorway";

export function Setup({ token }: { token: string }): ReactNode {
  const setup = useSetup();
  return (
    <Doorway title="Create the first admin">
      <CredentialsForm
        submitLabel="Create admin"
        newPassword
        state={setup}
        onSubmit={(credentials) => setup.mutate({ ...credentials, token })}
      />
    </Doorway>
  );
}
