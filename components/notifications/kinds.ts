import { Hash, type LucideIcon, Mail, Webhook } from "lucide-react";
import type { DestinationKind } from "@/lib/contract/notifications";

export const KINDS: Record<DestinationKind, { name: string; icon: LucideIcon }> = {
  slack: { name: "Slack", icon: Hash },
  mail: { name: "Mail", icon: Mail },
  webhook: { name: "Webhook", icon: Webhook },
};
