import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import { Text } from "@/components/ui/text";
import { RelativeTime } from "@/components/ui/time";
import type { MemoryItem } from "@/lib/contract/memory";
import { counted } from "@/lib/domain/memory/precedent";

const LOOKS: Record<NonNullable<MemoryItem["effect"]> | "note", [string, Tone]> = {
  allow: ["Allow", "good"],
  ask: ["Ask", "warn"],
  refuse: ["Refuse", "bad"],
  approve: ["Approved", "good"],
  deny: ["Denied", "bad"],
  answer: ["Answered", "accent"],
  note: ["Note", "accent"],
};

export function EffectBadge({
  effect,
  status = "active",
}: Pick<MemoryItem, "effect"> & Partial<MemoryItem>): ReactNode {
  const [name, tone] = LOOKS[effect ?? "note"];
  return <Badge tone={status === "active" ? tone : "neutral"}>{name}</Badge>;
}

function Lifetime({ item: { status, revokedAt, revokedBy, expiresAt } }: { item: MemoryItem }): ReactNode {
  const ends = revokedAt ?? expiresAt;
  if (!ends) return null;
  return (
    <>
      {" · "}
      <span className={status === "active" ? undefined : "font-medium text-warn"}>
        {status === "active" ? "expires" : status} <RelativeTime at={ends} />
        {revokedBy && <Text>{` by ${revokedBy}`}</Text>}
      </span>
    </>
  );
}

/** Who made an item and when, how often it was used, and when it ends. */
export function ItemFacts({ item }: { item: MemoryItem }): ReactNode {
  return (
    <p className="mt-0.5 text-muted text-xs">
      {item.kind !== "rule" && <Text>{`${item.service ?? "every service"} · `}</Text>}
      <Text>{item.owner}</Text> · <RelativeTime at={item.createdAt} />
      {item.kind === "rule" && ` · ${item.uses === 0 ? "not used yet" : `used ${counted(item.uses, "time")}`}`}
      <Lifetime item={item} />
    </p>
  );
}

export function ItemLink({
  item,
  onOpen,
}: {
  item: { id: string; text: string };
  onOpen(id: string): void;
}): ReactNode {
  return (
    <button type="button" className="wrap-anywhere min-h-6 text-left hover:underline" onClick={() => onOpen(item.id)}>
      <Text>{item.text}</Text>
    </button>
  );
}
