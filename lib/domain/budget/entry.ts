export const ENTRY_STATES = ["charged", "approved", "released", "confirmed", "wrong"] as const;
export type EntryState = (typeof ENTRY_STATES)[number];

/** A reviewer's finding about an action that was already let through. */
export const FINDINGS = ["confirmed", "wrong"] as const;
export type Finding = (typeof FINDINGS)[number];

export const DAY_SECONDS = 24 * 3600;

/** Where an action stands in the ledger, in cents. */
export interface Booking {
  state: EntryState;
  /** What it holds of its run's and its day's budget. */
  held: number;
  /** Risk that a person accepted, which is booked apart. */
  exposure: number;
}

export const RELEASED: Booking = { state: "released", held: 0, exposure: 0 };

/** Confirming frees the charge. One found wrong counts at its full loss, on the side where it was booked. */
export function bookingOf(finding: Finding, { loss, approved }: { loss: number; approved: boolean }): Booking {
  const amount = finding === "wrong" ? loss : 0;
  return { state: finding, held: approved ? 0 : amount, exposure: approved ? amount : 0 };
}
