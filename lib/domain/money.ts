export function fromCents(cents: number | bigint): number {
  return Number(cents) / 100;
}

export function toCents(amount: number): number {
  return Math.min(Math.round(amount * 100), Number.MAX_SAFE_INTEGER);
}

const TWO_DECIMALS = new Intl.NumberFormat("en-US", { minimumFractionDigits: 2, maximumFractionDigits: 2 });

/** An amount in a service's own unit. */
export function formatAmount(amount: number): string {
  return TWO_DECIMALS.format(amount);
}
