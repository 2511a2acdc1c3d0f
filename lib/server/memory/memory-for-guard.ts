import type { ToolCall } from "@/lib/domain/snapshot";
import type { HeldPersona } from "./load-persona";

/** The sentences that go into a snapshot. */
export function memoryForGuard({ preset, sentences }: HeldPersona, service: string, call: ToolCall): string[] {
  return [...preset.notes, ...sentences.relevantTo(service, call, Date.now())];
}
