import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Services } from "@/components/services/services";

export const metadata: Metadata = { title: "Services" };

export default function ServicesPage(): ReactNode {
  return <Services />;
}
