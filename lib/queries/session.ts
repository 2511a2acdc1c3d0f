import { type UseMutationResult, useMutation } from "@tanstack/react-query";
import { signIn } from "next-auth/react";
import { createContext, useContext } from "react";
import { type Me, type PasswordChange, type SetupRequest, signInProblem } from "@/lib/contract/session";
import { api } from "./api";

export const MeContext = createContext<Me | null>(null);

/** The signed-in person. */
export function useMe(): Me {
  const me = useContext(MeContext);
  if (!me) throw new Error("useMe needs the console's shell around it.");
  return me;
}

/** Leaves for the sign-in page, which comes back here. */
export function goToSignIn(): void {
  location.replace(`/sign-in?next=${encodeURIComponent(location.pathname + location.search)}`);
}

interface Credentials {
  email: string;
  password: string;
}

/** Where to go after signing in: never another site. */
function destination(): string {
  const asked = new URLSearchParams(location.search).get("next") ?? "/";
  const next = URL.canParse(asked, location.origin) ? new URL(asked, location.origin) : undefined;
  return next?.origin === location.origin ? next.href : "/";
}

async function startSession({ email, password }: Credentials): Promise<void> {
  const result = await signIn("credentials", { email, password, redirect: false });
  if (!result?.ok || result.error) throw new Error(signInProblem(result?.error));
}

async function enter(credentials: Credentials): Promise<void> {
  await startSession(credentials);
  location.replace(destination());
}

export function signOn(): void {
  void signIn("oidc", { callbackUrl: destination() });
}

export function useChangePassword(): UseMutationResult<void, Error, PasswordChange> {
  return useMutation({
    mutationFn: async (change) => {
      const { name } = await api<Me>("POST", "/me/password", change);
      await startSession({ email: name, password: change.password });
    },
  });
}

export function useSignIn(): UseMutationResult<void, Error, Credentials> {
  return useMutation({ mutationFn: enter });
}

export function useSetup(): UseMutationResult<void, Error, SetupRequest> {
  return useMutation({ mutationFn: (request) => api("POST", "/setup", request).then(() => enter(request)) });
}
