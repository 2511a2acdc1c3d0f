/** What a call seems to do, judged without an annotation. */
export type Effect = "read" | "write" | "delete" | "send" | "grant";

export function defaultStake(effect: Effect): number {
  if (effect === "read") return 0;
  return effect === "write" ? 10 : 100;
}
