import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Inbox } from "@/components/inbox/inbox";

export const metadata: Metadata = { title: "Inbox" };

/** The layout draws both pages, so that the list keeps its place as one action follows another. */
export default function InboxLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <>
      <Inbox />
      {children}
    </>
  );
}
