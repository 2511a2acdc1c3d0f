import type { ReactNode } from "react";
import { RunScreen } from "@/components/runs/run-screen";

export const metadata = { title: "Run" };

export default async function RunPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  return <RunScreen id={(await params).id} />;
}
