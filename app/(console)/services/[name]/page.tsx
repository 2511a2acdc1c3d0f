import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ServiceScreen } from "@/components/services/service-screen";

export const metadata: Metadata = { title: "Service" };

export default async function ServicePage({ params }: { params: Promise<{ name: string }> }): Promise<ReactNode> {
  return <ServiceScreen name={decodeURIComponent((await params).name)} />;
}
