import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { Service } from "@/lib/contract/services";
import { api } from "./api";
import { live } from "./live";

export function useServices(): UseQueryResult<Service[]> {
  return useQuery({
    queryKey: ["services"],
    queryFn: async () => (await api<{ items: Service[] }>("GET", "/services")).items,
    meta: live(({ type }) => type === "service"),
  });
}
