import { formatCount, formatShare } from "@/components/services/figures";
import { formatDuration } from "@/lib/domain/duration";
import type { Count } from "@/lib/domain/metrics/tally";
import { formatAmount } from "@/lib/domain/money";

export const COUNT_TITLES: Record<Count, string> = {
  actions: "Actions",
  executes: "Actions that ran unasked",
  asks: "Asks",
  refuses: "Refused actions",
  approved: "Approved Asks",
  denied: "Denied Asks",
  answered: "Answered Asks",
  expired: "Expired Asks",
  cancelled: "Withdrawn Asks",
  edited: "Asks approved with an edit",
  opened: "Asks approved in the console",
  hasty: "Asks approved within 2 s of opening",
  repeats: "Repeated Asks",
  spared: "Asks that memory spared",
  wouldAsk: "Actions that shadow mode would have asked about",
  wouldRefuse: "Actions that shadow mode would have refused",
  runs: "The first action of each run",
  ranOut: "Where runs ran out of budget",
  foundWrong: "Actions that ran unasked and were found wrong",
  needed: "Spot checks that needed a person",
  misses: "Spot checks that needed a person, but ran",
  harmless: "Spot checks that could run unasked",
  needless: "Spot checks that could run unasked, but asked",
};

const FINE = new Intl.NumberFormat("en-US", { maximumFractionDigits: 2 });
const FORMATS = {
  count: formatCount,
  fine: FINE.format,
  share: formatShare,
  time: formatDuration,
  amount: formatAmount,
};
export type Unit = keyof typeof FORMATS;

/** A dash stands for a rate of nothing. */
export function formatValue(value: number | null | undefined, unit: Unit = "count"): string {
  return value == null ? "–" : FORMATS[unit](value);
}

/** Such as `Mar 2 – 8, 2026`, on the viewer's calendar. `to` is not included. */
export function formatPeriod(from?: string | null, to?: string | null, withTime = false): string {
  const format = new Intl.DateTimeFormat("en-US", { dateStyle: "medium", timeStyle: withTime ? "short" : undefined });
  if (!from || !to || !(Date.parse(from) < Date.parse(to))) return from || to ? "" : "All time";
  return format.formatRange(Date.parse(from), Date.parse(to) - (withTime ? 0 : 1));
}
