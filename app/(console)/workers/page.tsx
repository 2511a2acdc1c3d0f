import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Workers } from "@/components/workers/workers";

export const metadata: Metadata = { title: "Workers" };

export default function WorkersPage(): ReactNode {
  return <Workers />;
}
