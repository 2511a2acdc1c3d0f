import type { MemoryFacts } from "@/lib/domain/routing";
import type { Snapshot } from "@/lib/domain/snapshot";
import type { Tx } from "../db/client";

export interface MemoryQuery {
  persona: string;
  runId: string;
  snapshot: Snapshot;
  digest: string;
  mutates: boolean;
  now: Date;
}

/** The rules and denials that bear on an action. It runs inside the routing transaction, and writes nothing. */
export async function consultMemory(tx: Tx, { persona, runId, digest }: MemoryQuery): Promise<MemoryFacts> {
  const items = await tx.memoryItem.findMany({
    where: {
      digest,
      revokedAt: null,
      OR: [
        { persona, kind: "rule" },
        { runId, effect: "deny" },
      ],
    },
  });
  const match = (effect: string): MemoryFacts["allowRule"] => {
    const item = items.find((each) => each.effect === effect);
    return item && { text: item.text, memoryId: item.id };
  };
  return { allowRule: match("allow"), deniedBefore: match("deny") };
}

/** Counts a use of each rule that bore on a stored action. */
export async function countUses(tx: Tx, facts: MemoryFacts): Promise<void> {
  if (facts.allowRule)
    await tx.memoryItem.updateMany({ where: { id: facts.allowRule.memoryId }, data: { uses: { increment: 1 } } });
}
