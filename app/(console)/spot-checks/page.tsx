import type { Metadata } from "next";
import type { ReactNode } from "react";
import { SpotChecks } from "@/components/spot-checks/spot-checks";

export const metadata: Metadata = { title: "Spot checks" };

export default function SpotChecksPage(): ReactNode {
  return <SpotChecks />;
}
