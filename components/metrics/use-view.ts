import { useSearchParams } from "next/navigation";
import type { MetricsQuery } from "@/lib/contract/metrics";
import { addDays, Calendar } from "@/lib/domain/metrics/calendar";

export const PERIODS = [
  ["1", "Today"],
  ["7", "Last 7 days"],
  ["30", "Last 30 days"],
  ["90", "Last 90 days"],
  ["all", "All time"],
  ["custom", "Other dates"],
] as const;
const DEFAULT_DAYS = "7";

/** What the page's address asks for. */
export interface View {
  period: string;
  /** The first and the last day, both included. Undefined for all time. */
  first?: string;
  last?: string;
  query: MetricsQuery;
}

const asDate = (text?: string): string | undefined =>
  text && /^[2-8]\d{3}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text)) ? text : undefined;

/** Only for the browser, whose time zone it reads. */
export function useView(): View {
  const search = useSearchParams();
  const read = (name: string): string | undefined => search.get(name) || undefined;
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const today = new Calendar(timeZone).dateOf(Date.now());
  const period = PERIODS.find(([value]) => value === read("period"))?.[0] ?? DEFAULT_DAYS;
  const since = (days: string): string => addDays(today, 1 - Number(days));
  const [first, last] =
    period === "all"
      ? []
      : period === "custom"
        ? [asDate(read("first")) ?? since(DEFAULT_DAYS), asDate(read("last")) ?? today].sort()
        : [since(period), today];
  const scope = { service: read("service"), persona: read("persona"), agent: read("agent") };
  return { period, first, last, query: { ...scope, from: first, to: last && addDays(last, 1), timeZone } };
}
