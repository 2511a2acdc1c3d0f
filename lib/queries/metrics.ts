import {
  keepPreviousData,
  type UseInfiniteQueryResult,
  type UseQueryResult,
  useInfiniteQuery,
  useQuery,
} from "@tanstack/react-query";
import type { ActionSummary, SummaryPage } from "@/lib/contract/action-list";
import type { Page, Suggestion } from "@/lib/contract/memory";
import type { Metrics, MetricsQuery } from "@/lib/contract/metrics";
import { api, queryString } from "./api";

/** The page does not follow each action: on a busy server it would never stand still. */
const REFRESH_MS = 15_000;

export function useMetrics(query: MetricsQuery): UseQueryResult<Metrics> {
  return useQuery({
    queryKey: ["metrics", query],
    queryFn: () => api<Metrics>("GET", `/metrics${queryString(query)}`),
    placeholderData: keepPreviousData,
    refetchInterval: REFRESH_MS,
  });
}

export function useProposedRules({ service, persona }: MetricsQuery): UseQueryResult<Suggestion[]> {
  return useQuery({
    queryKey: ["memory", "proposed", service, persona],
    queryFn: async () => (await api<Page<Suggestion>>("GET", `/suggestions${queryString({ service, persona })}`)).items,
    refetchInterval: 4 * REFRESH_MS,
  });
}

export function useCountedActions(query: Record<string, string>): UseInfiniteQueryResult<ActionSummary[]> {
  return useInfiniteQuery({
    queryKey: ["metrics", "actions", query],
    queryFn: ({ pageParam: cursor }) => api<SummaryPage>("GET", `/metrics/actions${queryString({ ...query, cursor })}`),
    initialPageParam: "",
    getNextPageParam: ({ next }) => next,
    select: ({ pages }) => pages.flatMap(({ items }) => items),
  });
}
