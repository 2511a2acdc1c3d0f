import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Models } from "@/components/models/models";

export const metadata: Metadata = { title: "Models" };

export default function ModelsPage(): ReactNode {
  return <Models />;
}
