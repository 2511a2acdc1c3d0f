import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { WorkerStatus } from "@/lib/contract/worker";
import { api } from "./api";

export function useWorkers(): UseQueryResult<WorkerStatus[]> {
  return useQuery({
    queryKey: ["workers"],
    queryFn: async () => (await api<{ items: WorkerStatus[] }>("GET", "/workers")).items,
    refetchInterval: 3_000,
  });
}
