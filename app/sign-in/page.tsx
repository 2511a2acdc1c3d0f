import type { Metadata } from "next";
import type { ReactNode } from "react";
import { SignIn } from "@/components/sign-in/sign-in";
import { currentApp } from "@/lib/server/app";
import { needsFirstAdmin } from "@/lib/server/people/first-admin";

export const metadata: Metadata = { title: "Sign in" };

export default async function SignInPage({
  searchParams,
}: {
  searchParams: Promise<{ error?: string }>;
}): Promise<ReactNode> {
  const { db, config } = currentApp();
  return (
    <SignIn needsFirstAdmin={await needsFirstAdmin(db)} signOn={config.oidc?.name} error={(await searchParams).error} />
  );
}
