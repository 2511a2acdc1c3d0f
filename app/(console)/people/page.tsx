import type { Metadata } from "next";
import type { ReactNode } from "react";
import { People } from "@/components/access/people";

export const metadata: Metadata = { title: "People" };

export default function PeoplePage(): ReactNode {
  return <People />;
}
