import type { Opinion } from "@/lib/contract/tuning";

export const OPINION_LOOKS: Record<Opinion, { name: string; colour: string }> = {
  needed: { name: "Needed a person", colour: "var(--bad)" },
  stopped: { name: "Denied or changed", colour: "var(--warn)" },
  couldRun: { name: "Could run unasked", colour: "var(--good)" },
  approved: { name: "Approved", colour: "var(--accent)" },
  unreviewed: { name: "Not reviewed", colour: "color-mix(in srgb, var(--line-strong) 45%, transparent)" },
};
