import {
  type InfiniteData,
  keepPreviousData,
  type UseInfiniteQueryResult,
  type UseQueryResult,
  useInfiniteQuery,
  useQuery,
} from "@tanstack/react-query";
import { type ActionConditions, type ActionSummary, MOST_IDS, type SummaryPage } from "@/lib/contract/action-list";
import { api, queryString } from "./api";
import { live } from "./live";

/** Filters as they stand in a page's address. */
export type Filters = Partial<Record<keyof ActionConditions, string>>;

/** Long enough for one screen of rows to share a request. */
const GATHER_MS = 20;
const HISTORY_PAGE = 50;

interface Wanted {
  id: string;
  signal?: AbortSignal;
  settle(summary: Promise<ActionSummary>): void;
}
let wanted: Wanted[] = [];
let sending = false;

function fetchPage(values: Parameters<typeof queryString>[0]): Promise<SummaryPage> {
  return api("GET", `/action-summaries${queryString(values)}`);
}

function pick({ items }: SummaryPage, id: string): ActionSummary {
  const summary = items.find((item) => item.id === id);
  if (!summary) throw new Error("This action can no longer be shown to you.");
  return summary;
}

/** One request at a time, which leaves out the rows that were scrolled past meanwhile. */
async function sendWanted(): Promise<void> {
  sending = true;
  while (wanted.length > 0) {
    await new Promise((resolve) => setTimeout(resolve, GATHER_MS));
    wanted = wanted.filter(({ signal }) => !signal?.aborted);
    const batch = wanted.splice(0, MOST_IDS);
    if (batch.length === 0) break;
    const page = fetchPage({ ids: batch.map(({ id }) => id).join(",") });
    for (const { id, settle } of batch) settle(page.then((found) => pick(found, id)));
    await Promise.allSettled([page]);
  }
  sending = false;
}

export function fetchSummary(id: string, signal?: AbortSignal): Promise<ActionSummary> {
  return new Promise((settle) => {
    wanted.push({ id, signal, settle });
    if (!sending) void sendWanted();
  });
}

/** One row of a list. It is fetched when first shown, and again only when that action changes. */
export function useSummary(id: string, known?: ActionSummary): UseQueryResult<ActionSummary> {
  return useQuery({
    queryKey: ["action", id, "summary"],
    queryFn: ({ signal }) => fetchSummary(id, signal),
    initialData: known,
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 60_000,
    meta: live((change) => change.id === id),
  });
}

/** It holds still: arrivals wait until the reader asks for them. */
export function useHistory(filters: Filters): UseInfiniteQueryResult<InfiniteData<SummaryPage>> {
  return useInfiniteQuery({
    queryKey: ["history", filters],
    queryFn: ({ pageParam }) => fetchPage({ ...filters, cursor: pageParam, limit: HISTORY_PAGE }),
    initialPageParam: null as string | null,
    getNextPageParam: ({ next }) => next,
    placeholderData: keepPreviousData,
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
}

/** The newest action that history would show if it were fetched now. */
export function useNewestId(filters: Filters): string | null | undefined {
  return useQuery({
    queryKey: ["history-newest", filters],
    queryFn: async () => (await fetchPage({ ...filters, limit: 1 })).items[0]?.id ?? null,
    refetchInterval: 5_000,
    gcTime: 0,
  }).data;
}
