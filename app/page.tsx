import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { currentApp } from "@/lib/server/app";
import { sessionActor } from "@/lib/server/people/session";

export default async function Home(): Promise<never> {
  const actor = await sessionActor(currentApp(), (await headers()).get("cookie"));
  redirect(!actor ? "/sign-in" : actor.role === "manager" ? "/metrics" : "/inbox");
}
