import type { Metadata } from "next";
import type { ReactNode } from "react";
import { MetricsScreen } from "@/components/metrics/metrics-screen";

export const metadata: Metadata = { title: "Metrics" };

export default function MetricsPage(): ReactNode {
  return <MetricsScreen />;
}
