import {
  type UseMutationResult,
  type UseQueryResult,
  useMutation,
  useQuery,
  useQueryClient,
} from "@tanstack/react-query";
import type { OntologyChange, Pack, PackChoice, SeenTool, StoredOntology } from "@/lib/contract/ontology";
import type { Draft } from "@/lib/domain/reversibility/draft";
import { api, path } from "./api";
import { live } from "./live";

export function useOntology(service: string): UseQueryResult<StoredOntology> {
  return useQuery({
    queryKey: ["ontology", service],
    queryFn: () => api<StoredOntology>("GET", path`/services/${service}/ontology`),
    meta: live(({ type, id }) => type === "service" && id === service),
  });
}

export function useSeenTools(service: string): UseQueryResult<SeenTool[]> {
  return useQuery({
    queryKey: ["seen-tools", service],
    queryFn: async () => (await api<{ items: SeenTool[] }>("GET", path`/services/${service}/tools`)).items,
  });
}

export function usePacks(): UseQueryResult<Pack[]> {
  return useQuery({ queryKey: ["packs"], queryFn: async () => (await api<{ items: Pack[] }>("GET", "/packs")).items });
}

/** Saves a source, or applies a pack. */
export function useOntologyChange(
  service: string,
): UseMutationResult<StoredOntology, Error, OntologyChange | PackChoice> {
  const client = useQueryClient();
  return useMutation({
    mutationFn: (change) => api("PUT", path`/services/${service}/${"pack" in change ? "pack" : "ontology"}`, change),
    onSuccess: (saved) => client.setQueryData(["ontology", service], saved),
    onError: () => client.invalidateQueries({ queryKey: ["ontology", service] }),
  });
}

export function useDraftImport(): UseMutationResult<Draft[], Error, string> {
  return useMutation({
    mutationFn: async (document) => (await api<{ items: Draft[] }>("POST", "/ontology-drafts", { document })).items,
  });
}
