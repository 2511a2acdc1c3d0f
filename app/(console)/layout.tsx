import { headers } from "next/headers";
import type { ReactNode } from "react";
import { Shell } from "@/components/shell/shell";
import { ToSignIn } from "@/components/sign-in/to-sign-in";
import { currentApp } from "@/lib/server/app";
import { sessionActor } from "@/lib/server/people/session";

export default async function ConsoleLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const actor = await sessionActor(currentApp(), (await headers()).get("cookie"));
  if (!actor) return <ToSignIn />;
  const { id, name, role, services } = actor;
  return (
    <Shell me={{ id, name, role, services }} notice={currentApp().config.env.SAYSO_NOTICE}>
      {children}
    </Shell>
  );
}
