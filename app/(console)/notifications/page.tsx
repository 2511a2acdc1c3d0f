import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Notifications } from "@/components/notifications/notifications";

export const metadata: Metadata = { title: "Notifications" };

export default function NotificationsPage(): ReactNode {
  return <Notifications />;
}
