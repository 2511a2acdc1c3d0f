const SHARE = new Intl.NumberFormat("en-US", { style: "percent", maximumFractionDigits: 1 });
const TAU = new Intl.NumberFormat("en-US", { minimumFractionDigits: 2, maximumFractionDigits: 4 });
const COUNT = new Intl.NumberFormat("en-US", { maximumFractionDigits: 1 });

export const formatShare = SHARE.format;
export const formatTau = TAU.format;
export const formatCount = COUNT.format;

/** Such as `1 action` or `3,000 actions`. */
export function counted(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}
