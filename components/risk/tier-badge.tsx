import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import type { Tier } from "@/lib/domain/reversibility/assess";

const LOOKS: Record<Tier, [string, Tone]> = {
  read: ["Only reads", "neutral"],
  T1: ["T1 · Exact undo", "good"],
  T2: ["T2 · Undo within a bound", "good"],
  T3: ["T3 · Can be made up for", "warn"],
  T4: ["T4 · Cannot be undone", "bad"],
  T5: ["T5 · Cannot be undone", "bad"],
  provisional: ["No undo known", "neutral"],
};

/** `passes` is false where the tool has an undo that does not serve this call. */
export function TierBadge({ tier, passes = true }: { tier: Tier; passes?: boolean }): ReactNode {
  const [name, tone] = LOOKS[tier];
  return passes || tone === "bad" ? <Badge tone={tone}>{name}</Badge> : <Badge tone="bad">No undo plan passes</Badge>;
}
