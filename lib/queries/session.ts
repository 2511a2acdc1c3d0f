import { type UseMutationResult, useMutation } from "@tanstack/react-query";
import { signIn } from "next-auth/react";
import { createContext, useContext } from "react";
import type { Me, SetupRequest } from "@/lib/contract/session";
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

async function enter({ email, password }: Credentials): Promise<void> {
  const result = await signIn("credentials", { email, password, redirect: false });
  if (!result?.ok || result.error) throw new Error("That address and password do not match.");
  const next = new URL(new URLSearchParams(location.search).get("next") ?? "/", location.origin);
  location.replace(next.origin === location.origin ? next : "/");
}

export function useSignIn(): UseMutationResult<void, Error, Credentials> {
  return useMutation({ mutationFn: enter });
}

export function useSetup(): UseMutationResult<void, Error, SetupRequest> {
  return useMutation({ mutationFn: (request) => api("POST", "/setup", request).then(() => enter(request)) });
}
