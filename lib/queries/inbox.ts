import {
  keepPreviousData,
  type QueryClient,
  type UseMutationResult,
  type UseQueryResult,
  useMutation,
  useQuery,
  useQueryClient,
} from "@tanstack/react-query";
import { useEffect } from "react";
import { MOST_IDS } from "@/lib/contract/action-list";
import type { BulkDenial, BulkResult, InboxCount, InboxIds } from "@/lib/contract/inbox";
import type { CreatedKey } from "@/lib/contract/people";
import type { Filters } from "./action-summaries";
import { api, queryString } from "./api";
import { type InboxList, NO_ASKS, withArrivals, withoutSettled, withSettled } from "./inbox-list";
import { live, onChange } from "./live";

const GATHER_MS = 200;
/** Catches up on a change that the stream lost. */
const RECHECK_MS = 60_000;

async function fetchIds(filters: Filters): Promise<string[]> {
  return (await api<InboxIds>("GET", `/inbox${queryString(filters)}`)).ids;
}

function changeLists(client: QueryClient, change: (list: InboxList) => InboxList): void {
  client.setQueriesData<InboxList>({ queryKey: ["inbox"] }, (list) => list && change(list));
}

export function markSettled(client: QueryClient, ids: string[]): void {
  changeLists(client, (list) => withSettled(list, ids));
}

/** Applies the stream to the list, asking the server only which of the arrivals meet the filters. */
function followChanges(client: QueryClient, filters: Filters): () => void {
  const queryKey = ["inbox", filters];
  const [arrived, settled] = [new Set<string>(), new Set<string>()];
  let running = false;
  const round = async (): Promise<void> => {
    await new Promise((resolve) => setTimeout(resolve, GATHER_MS));
    // A fetch under way may have read the table before these changes, so they are applied after it.
    if (client.isFetching({ queryKey }) > 0) return;
    const [arrivals, gone] = [[...arrived], [...settled]];
    arrived.clear();
    settled.clear();
    markSettled(client, gone);
    if (arrivals.length === 0) return;
    const ids = await fetchIds(arrivals.length > MOST_IDS ? filters : { ...filters, ids: arrivals.join(",") });
    client.setQueryData<InboxList>(queryKey, (list) => list && withArrivals(list, ids));
  };
  const run = async (): Promise<void> => {
    running = true;
    while (arrived.size + settled.size > 0) await round().catch(() => client.invalidateQueries({ queryKey }));
    running = false;
  };
  return onChange(({ type, id, status }) => {
    if (type !== "action" || status === "cleared" || status === "refused") return;
    (status === undefined || status === "pending" ? arrived : settled).add(id);
    if (!running) void run();
  });
}

/** `filters` must keep its identity while it is unchanged. */
export function useInbox(filters: Filters): { query: UseQueryResult<InboxList>; clearSettled(): void } {
  const client = useQueryClient();
  useEffect(() => followChanges(client, filters), [client, filters]);
  const query = useQuery({
    queryKey: ["inbox", filters],
    queryFn: async ({ queryKey }) => {
      const held = (): InboxList => client.getQueryData<InboxList>(queryKey) ?? NO_ASKS;
      const before = held().ids;
      const waiting = new Set(await fetchIds(filters));
      const gone = before.filter((id) => !waiting.has(id));
      for (const id of gone.filter((id) => !held().settled.has(id))) {
        void client.invalidateQueries({ queryKey: ["action", id] });
      }
      return withSettled(withArrivals(held(), [...waiting]), gone);
    },
    placeholderData: keepPreviousData,
    structuralSharing: false,
    refetchInterval: RECHECK_MS,
    gcTime: 0,
    // Fetched again when the stream reconnects, but for no single change.
    meta: live(() => false),
  });
  return { query, clearSettled: () => changeLists(client, withoutSettled) };
}

export function useInboxCount(enabled: boolean): number {
  const query = useQuery({
    queryKey: ["inbox-count"],
    queryFn: () => api<InboxCount>("GET", "/inbox/count"),
    enabled,
    refetchInterval: RECHECK_MS,
    refetchIntervalInBackground: true,
    meta: live(({ type, status }) => type === "action" && status !== "cleared" && status !== "refused"),
  });
  return query.data?.pending ?? 0;
}

export function useDenyMany(): UseMutationResult<BulkResult, Error, BulkDenial> {
  const client = useQueryClient();
  return useMutation({
    mutationFn: async ({ ids, note }) => {
      const all: BulkResult = { denied: [], skipped: [] };
      for (let start = 0; start < ids.length; start += MOST_IDS) {
        const part = { ids: ids.slice(start, start + MOST_IDS), note };
        const { denied, skipped } = await api<BulkResult>("POST", "/inbox/deny", part);
        markSettled(client, denied);
        all.denied.push(...denied);
        all.skipped.push(...skipped);
      }
      return all;
    },
    onSettled: () => void client.invalidateQueries({ queryKey: ["action"] }),
  });
}

export function useCreateAgentKey(): UseMutationResult<CreatedKey, Error, string> {
  return useMutation({ mutationFn: (name: string) => api<CreatedKey>("POST", "/keys", { name, role: "agent" }) });
}
