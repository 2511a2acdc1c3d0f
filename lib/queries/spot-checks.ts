import { type UseMutationResult, type UseQueryResult, useMutation, useQuery } from "@tanstack/react-query";
import type { SpotCheckLabel, SpotCheckQueue } from "@/lib/contract/spot-checks";
import { api, path, queryString } from "./api";

/** One drawn action. It is fetched again only on request, so that it never changes under the reader's eyes. */
export function useNextSpotCheck(service: string, cursor: string, round: number): UseQueryResult<SpotCheckQueue> {
  return useQuery({
    queryKey: ["spot-checks", service, cursor, round],
    queryFn: () => api<SpotCheckQueue>("GET", `/spot-checks${queryString({ service, cursor, limit: 1 })}`),
    staleTime: Infinity,
    gcTime: 0,
    refetchInterval: ({ state }) => state.data?.items.length === 0 && 10_000,
  });
}

export function useLabelSpotCheck(): UseMutationResult<unknown, Error, SpotCheckLabel & { id: string }> {
  return useMutation({ mutationFn: ({ id, label }) => api("PUT", path`/spot-checks/${id}`, { label }) });
}
