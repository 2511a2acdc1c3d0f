import type { Metadata } from "next";
import type { ReactNode } from "react";
import { SignIn } from "@/components/sign-in/sign-in";
import { currentApp } from "@/lib/server/app";
import { needsFirstAdmin } from "@/lib/server/people/first-admin";

export const metadata: Metadata = { title: "Sign in" };

export default async function SignInPage(): Promise<ReactNode> {
  return <SignIn needsFirstAdmin={await needsFirstAdmin(currentApp().db)} />;
}
