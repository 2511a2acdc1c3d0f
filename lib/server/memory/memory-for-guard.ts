import type { ToolCall } from "@/lib/domain/snapshot";
import type { Db } from "../db/client";
import { loadPersona } from "./load-persona";

/** The sentences that go into a snapshot. It creates the persona if it is new. */
export async function memoryForGuard(db: Db, persona: string, service: string, call: ToolCall): Promise<string[]> {
  const { preset, sentences } = await loadPersona(db, persona);
  return [...preset.notes, ...sentences.relevantTo(service, call, Date.now())];
}
