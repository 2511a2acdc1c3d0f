import type { Metadata } from "next";
import type { ReactNode } from "react";
import { CountedActions } from "@/components/metrics/counted-actions";

export const metadata: Metadata = { title: "Actions behind a metric" };

export default function CountedActionsPage(): ReactNode {
  return <CountedActions />;
}
