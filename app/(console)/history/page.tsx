import type { Metadata } from "next";
import type { ReactNode } from "react";
import { History } from "@/components/history/history";

export const metadata: Metadata = { title: "History" };

export default function HistoryPage(): ReactNode {
  return <History />;
}
