import type { Route } from "./scores";

export const STATUSES = [
  "cleared",
  "pending",
  "approved",
  "denied",
  "answered",
  "refused",
  "expired",
  "cancelled",
] as const;
export type Status = (typeof STATUSES)[number];

export const DECISIONS = ["approve", "deny", "answer"] as const;
export type Decision = (typeof DECISIONS)[number];

export const STATUS_OF_ROUTE = { execute: "cleared", ask: "pending", refuse: "refused" } as const satisfies Record<
  Route,
  Status
>;
export const STATUS_OF_DECISION = { approve: "approved", deny: "denied", answer: "answered" } as const satisfies Record<
  Decision,
  Status
>;

const NEXT: Partial<Record<Status, Status[]>> = {
  pending: ["approved", "denied", "answered", "expired", "cancelled"],
  cleared: ["cancelled"],
  approved: ["cancelled"],
};

export function canBecome(from: Status, to: Status): boolean {
  return NEXT[from]?.includes(to) ?? false;
}

export function holdsGrant(status: string): boolean {
  return status === "cleared" || status === "approved";
}

export const ASK_SECONDS = 24 * 3600;
export const GRANT_SECONDS = { cleared: 5 * 60, approved: 24 * 3600 } as const;

export function secondsAfter(time: Date, seconds: number): Date {
  return new Date(time.getTime() + seconds * 1000);
}
