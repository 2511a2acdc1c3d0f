import {
  keepPreviousData,
  type UseMutationResult,
  type UseQueryOptions,
  type UseQueryResult,
  useMutation,
  useQuery,
  useQueryClient,
} from "@tanstack/react-query";
import { useEffect } from "react";
import type { Action, DecisionInput } from "@/lib/contract/actions";
import { readArgs } from "@/lib/contract/exact-json";
import type { ActionDetail, EditCheck } from "@/lib/contract/inbox";
import { api, path } from "./api";
import { markSettled } from "./inbox";
import { live } from "./live";

const detailKey = (id: string): string[] => ["action", id, "detail"];

function detailQuery(id: string): UseQueryOptions<ActionDetail> {
  return {
    queryKey: detailKey(id),
    queryFn: () => api("GET", path`/actions/${id}/detail`),
    // Sharing would copy the arguments, and a copy has lost their exact text.
    structuralSharing: false,
    gcTime: 60_000,
    meta: live((change) => change.id === id),
  };
}

export function useActionDetail(id: string): UseQueryResult<ActionDetail> {
  return useQuery(detailQuery(id));
}

/** So that the next card shows at once. It is fetched again as it opens. */
export function usePrefetchedDetail(id: string | undefined): void {
  const client = useQueryClient();
  useEffect(() => {
    if (id) void client.prefetchQuery(detailQuery(id));
  }, [client, id]);
}

/** Nothing is shown as done before the server has said so. */
function useActionChange<Body>(id: string, verb: string): UseMutationResult<Action, Error, Body> {
  const client = useQueryClient();
  return useMutation({
    mutationFn: (body: Body) => api<Action>("POST", path`/actions/${id}/${verb}`, body),
    onSuccess: (action) => {
      if (action.id !== id) return;
      // After an edit the whole card is out of date, and is left to the fetch that follows.
      client.setQueryData<ActionDetail>(detailKey(id), (detail) =>
        detail?.action.digest === action.digest ? { ...detail, action } : detail,
      );
      if (action.status !== "pending") markSettled(client, [id]);
    },
    onSettled: () => {
      void client.invalidateQueries({ queryKey: ["action", id] });
      void client.invalidateQueries({ queryKey: ["inbox-count"] });
    },
  });
}

export function useDecide(id: string): UseMutationResult<Action, Error, DecisionInput> {
  return useActionChange(id, "decision");
}

export function useCancel(id: string): UseMutationResult<Action, Error, void> {
  return useActionChange(id, "cancel");
}

export function useReopen(id: string): UseMutationResult<Action, Error, { reason: string }> {
  return useActionChange(id, "reopen");
}

/** `argsText` is a JSON object, or null while there is nothing to check. */
export function useEditCheck(id: string, argsText: string | null): UseQueryResult<EditCheck> {
  return useQuery({
    queryKey: ["edit-check", id, argsText],
    queryFn: () => api<EditCheck>("POST", path`/actions/${id}/check-edit`, { args: readArgs(argsText ?? "{}") }),
    enabled: argsText !== null,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
}
