import {
  keepPreviousData,
  type UseMutationResult,
  type UseQueryResult,
  useMutation,
  useQuery,
  useQueryClient,
} from "@tanstack/react-query";
import type {
  Delivery,
  DeliveryPage,
  DeliveryQuery,
  DestinationChange,
  DestinationList,
  SlackMember,
} from "@/lib/contract/notifications";
import { api, path, queryString } from "./api";

const ROOT = "notifications";
const refetchInterval = 3_000;

type Mutation<Request, Reply = unknown> = UseMutationResult<Reply, Error, Request>;

/** Nothing is kept once its form has closed, since requests hold credentials. */
function useChange<Request, Reply>(mutationFn: (request: Request) => Promise<Reply>): Mutation<Request, Reply> {
  const client = useQueryClient();
  return useMutation({ mutationFn, gcTime: 0, onSettled: () => client.invalidateQueries({ queryKey: [ROOT] }) });
}

export function useDestinations(): UseQueryResult<DestinationList> {
  const queryFn = (): Promise<DestinationList> => api("GET", "/destinations");
  return useQuery({ queryKey: [ROOT, "destinations"], queryFn, refetchInterval });
}

/** Without an id, it adds one. */
export function useSaveDestination(id?: string): Mutation<DestinationChange> {
  return useChange((body) => (id ? api("PATCH", path`/destinations/${id}`, body) : api("POST", "/destinations", body)));
}

export function useDeleteDestination(id: string): Mutation<void> {
  return useChange(() => api("DELETE", path`/destinations/${id}`));
}

export function useSendTest(id: string): Mutation<void, Delivery> {
  return useChange(() => api("POST", path`/destinations/${id}/test`));
}

export function useDeliveries(query: DeliveryQuery): UseQueryResult<DeliveryPage> {
  return useQuery({
    queryKey: [ROOT, "deliveries", query],
    queryFn: () => api<DeliveryPage>("GET", `/deliveries${queryString(query)}`),
    placeholderData: keepPreviousData,
    refetchInterval,
  });
}

export function useRetryDelivery(): Mutation<string> {
  return useChange((id) => api("POST", path`/deliveries/${id}/retry`));
}

export function useSlackMembers(): UseQueryResult<{ items: SlackMember[] }> {
  return useQuery({ queryKey: [ROOT, "members"], queryFn: () => api("GET", "/slack/members"), refetchInterval });
}

/** Null unlinks. */
export function useLinkSlackMember(userId: string): Mutation<string | null> {
  return useChange((memberId) => api("PUT", path`/slack/members/${userId}`, { memberId }));
}
