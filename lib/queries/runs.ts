import { type UseInfiniteQueryResult, type UseQueryResult, useInfiniteQuery, useQuery } from "@tanstack/react-query";
import type { UndoList } from "@/lib/contract/reversibility";
import type { Run, RunPage, RunSummary } from "@/lib/contract/runs";
import { api, path, queryString } from "./api";
import { LEDGER } from "./budget";
import { live } from "./live";

const onActions = live(({ type }) => type === "action" || type === "service");
const paging = { initialPageParam: "", getNextPageParam: ({ next }: { next: string | null }) => next };

export function useRuns(service: string): UseInfiniteQueryResult<RunSummary[]> {
  return useInfiniteQuery({
    queryKey: [LEDGER, "runs", service],
    queryFn: ({ pageParam: cursor }) => api<RunPage>("GET", `/runs${queryString({ service, cursor })}`),
    ...paging,
    select: ({ pages }) => pages.flatMap(({ items }) => items),
    meta: onActions,
  });
}

export function useRun(id: string): UseInfiniteQueryResult<Run> {
  return useInfiniteQuery({
    queryKey: [LEDGER, "run", id],
    queryFn: ({ pageParam: cursor }) => api<Run>("GET", path`/runs/${id}` + queryString({ cursor, limit: 200 })),
    ...paging,
    select: ({ pages }) => pages.reduce((whole, page) => ({ ...page, steps: [...whole.steps, ...page.steps] })),
    meta: onActions,
  });
}

export function useRunUndo(id: string): UseQueryResult<UndoList> {
  return useQuery({
    queryKey: ["run-undo", id],
    queryFn: () => api<UndoList>("GET", path`/runs/${id}/undo`),
    meta: onActions,
  });
}
