import {
  keepPreviousData,
  type UseInfiniteQueryResult,
  type UseMutationResult,
  type UseQueryResult,
  useInfiniteQuery,
  useMutation,
  useQuery,
  useQueryClient,
} from "@tanstack/react-query";
import type {
  RollBackRequest,
  Service,
  ServiceChange,
  ServiceOverview,
  ServiceVersion,
  VersionPage,
} from "@/lib/contract/services";
import type { Tuning, WhatIf } from "@/lib/contract/tuning";
import { api, path, queryString } from "./api";
import { live } from "./live";

export function useServices(): UseQueryResult<Service[]> {
  return useQuery({
    queryKey: ["services"],
    queryFn: async () => (await api<{ items: Service[] }>("GET", "/services")).items,
    meta: live(({ type }) => type === "service"),
  });
}

export function useServiceOverviews(): UseQueryResult<ServiceOverview[]> {
  return useQuery({
    queryKey: ["services", "overviews"],
    queryFn: async () => (await api<{ items: ServiceOverview[] }>("GET", "/service-overviews")).items,
    meta: live(({ type }) => type === "service"),
  });
}

function keyOf(name: string, ...rest: (string | number)[]): (string | number)[] {
  return ["services", "named", name, ...rest];
}

function changesOf(name: string): ReturnType<typeof live> {
  return live(({ type, id }) => type === "service" && id === name);
}

export function useService(name: string): UseQueryResult<Service> {
  return useQuery({
    queryKey: keyOf(name),
    queryFn: () => api<Service>("GET", path`/services/${name}`),
    meta: changesOf(name),
  });
}

/** It does not follow each action: figures that shift under the hand cannot be compared. */
export function useTuning(name: string): UseQueryResult<Tuning> {
  return useQuery({
    queryKey: keyOf(name, "tuning"),
    queryFn: () => api<Tuning>("GET", path`/services/${name}/tuning`),
    refetchInterval: 60_000,
    meta: changesOf(name),
  });
}

export function useWhatIf(name: string, tau: number, limit: number): UseQueryResult<WhatIf> {
  return useQuery({
    queryKey: keyOf(name, "what-if", tau, limit),
    queryFn: () => api<WhatIf>("GET", path`/services/${name}/what-if` + queryString({ tau, limit })),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
}

export function useVersions(name: string): UseInfiniteQueryResult<ServiceVersion[]> {
  return useInfiniteQuery({
    queryKey: keyOf(name, "versions"),
    queryFn: ({ pageParam: cursor }) =>
      api<VersionPage>("GET", path`/services/${name}/versions` + queryString({ cursor })),
    initialPageParam: "",
    getNextPageParam: ({ next }) => next,
    select: ({ pages }) => pages.flatMap(({ items }) => items),
    meta: changesOf(name),
  });
}

/** After a failure too, since a conflict means that the page is out of date. */
function useRevision<Request>(
  send: (request: Request) => Promise<Service>,
): UseMutationResult<Service, Error, Request> {
  const client = useQueryClient();
  return useMutation({ mutationFn: send, onSettled: () => client.invalidateQueries({ queryKey: ["services"] }) });
}

export function useChangeService(): UseMutationResult<Service, Error, ServiceChange & { name: string }> {
  return useRevision(({ name, ...change }) => api("PATCH", path`/services/${name}`, change));
}

export function useRollBack(name: string): UseMutationResult<Service, Error, RollBackRequest> {
  return useRevision((request) => api("POST", path`/services/${name}/roll-back`, request));
}
