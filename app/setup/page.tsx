import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { Setup } from "@/components/sign-in/setup";
import { currentApp } from "@/lib/server/app";
import { needsFirstAdmin } from "@/lib/server/people/first-admin";

export const metadata: Metadata = { title: "Create the first admin" };

export default async function SetupPage({
  searchParams,
}: {
  searchParams: Promise<{ token?: string }>;
}): Promise<ReactNode> {
  const { token } = await searchParams;
  if (!token || !(await needsFirstAdmin(currentApp().db))) redirect("/sign-in");
  return <Setup token={String(token)} />;
}
