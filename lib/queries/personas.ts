import {
  keepPreviousData,
  skipToken,
  type UseInfiniteQueryResult,
  type UseMutationResult,
  type UseQueryResult,
  useInfiniteQuery,
  useMutation,
  useQuery,
} from "@tanstack/react-query";
import type {
  Conflict,
  ImportResult,
  MemoryChange,
  MemoryDraft,
  MemoryFilter,
  MemoryItem,
  MemoryRecord,
  Page,
  Persona,
  PersonaFile,
  RuleDraft,
  RulePreview,
  Suggestion,
  Trial,
  TrialRequest,
} from "@/lib/contract/memory";
import { api, path, queryString } from "./api";
import { live } from "./live";
import { followsPersona, useMemoryMutation } from "./memory";

const at = (persona: string): string => path`/personas/${persona}`;
const itemAt = (persona: string, id: string): string => path`/personas/${persona}/memory/${id}`;

function useOfPersona<Reply>(persona: string, to: string): UseQueryResult<Reply> {
  return useQuery({ queryKey: ["memory", to], queryFn: () => api<Reply>("GET", to), meta: followsPersona(persona) });
}

export function usePersonas(): UseQueryResult<Page<Persona>> {
  return useQuery({
    queryKey: ["memory", "personas"],
    queryFn: () => api<Page<Persona>>("GET", "/personas"),
    meta: live(({ type }) => type === "memory"),
  });
}

export function usePersona(persona: string): UseQueryResult<Persona> {
  return useOfPersona(persona, at(persona));
}

export function useMemoryRecord(persona: string, id: string): UseQueryResult<MemoryRecord> {
  return useOfPersona(persona, itemAt(persona, id));
}

export function useSuggestions(persona: string): UseQueryResult<Page<Suggestion>> {
  return useOfPersona(persona, `/suggestions${queryString({ persona })}`);
}

export function useConflicts(persona: string): UseQueryResult<Page<Conflict>> {
  return useOfPersona(persona, `${at(persona)}/conflicts`);
}

export function useMemoryItems(persona: string, filter: Partial<MemoryFilter>): UseInfiniteQueryResult<MemoryItem[]> {
  return useInfiniteQuery({
    queryKey: ["memory", "items", persona, filter],
    queryFn: ({ pageParam: cursor }) =>
      api<Page<MemoryItem>>("GET", `${at(persona)}/memory${queryString({ ...filter, cursor, limit: 50 })}`),
    initialPageParam: "",
    getNextPageParam: ({ next }) => next,
    select: ({ pages }) => pages.flatMap(({ items }) => items),
    placeholderData: keepPreviousData,
    meta: followsPersona(persona),
  });
}

/** `draft` is its JSON text, or null while it is incomplete. */
export function useRulePreview(persona: string, draft: string | null): UseQueryResult<RulePreview> {
  return useQuery({
    queryKey: ["memory", "reach", persona, draft],
    queryFn:
      draft === null
        ? skipToken
        : () => api<RulePreview>("POST", `${at(persona)}/reach`, JSON.parse(draft) as RuleDraft),
  });
}

export function useTrial(persona: string, request: TrialRequest | null): UseQueryResult<Trial> {
  return useQuery({
    queryKey: ["memory", "trial", persona, request],
    queryFn: request === null ? skipToken : () => api<Trial>("POST", `${at(persona)}/try`, request),
    meta: followsPersona(persona),
  });
}

export function useChangePersona(): UseMutationResult<Persona, Error, Pick<Persona, "name"> & Partial<Persona>> {
  return useMemoryMutation(({ name, preset }) => api("PATCH", at(name), { preset }));
}

export function useAddMemory(persona: string): UseMutationResult<MemoryRecord, Error, MemoryDraft> {
  return useMemoryMutation((draft) => api("POST", `${at(persona)}/memory`, draft));
}

export function useChangeMemory(
  persona: string,
): UseMutationResult<MemoryRecord, Error, MemoryChange & { id: string }> {
  return useMemoryMutation(({ id, ...change }) => api("PATCH", itemAt(persona, id), change));
}

export function useRevokeMemory(persona: string): UseMutationResult<MemoryRecord, Error, string> {
  return useMemoryMutation((id) => api("DELETE", itemAt(persona, id)));
}

export function useImportPersona(persona: string): UseMutationResult<ImportResult, Error, unknown> {
  return useMemoryMutation((file) => api("POST", `${at(persona)}/import`, file));
}

export function useExportPersona(persona: string): UseMutationResult<PersonaFile, Error, void> {
  return useMutation({ mutationFn: () => api<PersonaFile>("GET", `${at(persona)}/export`) });
}
