import type { ToolCall } from "@/lib/domain/snapshot";
import type { Db } from "../db/client";

/** The sentences that go into a snapshot. It creates the persona if it is new. */
export async function memoryForGuard(db: Db, persona: string, _service: string, _call: ToolCall): Promise<string[]> {
  await db.persona.createMany({ data: { name: persona }, skipDuplicates: true });
  const notes = await db.memoryItem.findMany({ where: { persona, kind: "note", revokedAt: null } });
  return notes.map(({ text }) => text);
}
