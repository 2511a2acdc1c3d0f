import {
  type UseMutationResult,
  type UseQueryResult,
  useMutation,
  useQuery,
  useQueryClient,
} from "@tanstack/react-query";
import type { SiteModelList } from "@/lib/contract/models";
import { api } from "./api";

const queryKey = ["models"];

export function useModels(): UseQueryResult<SiteModelList> {
  return useQuery({ queryKey, queryFn: () => api<SiteModelList>("GET", "/models"), refetchInterval: 10_000 });
}

/** Null rolls back to the shipped heads. */
export function useActivateModel(): UseMutationResult<unknown, Error, string | null> {
  const client = useQueryClient();
  return useMutation({
    mutationFn: (id) => api("PUT", "/models/active", { id }),
    onSuccess: () => client.invalidateQueries({ queryKey }),
  });
}
