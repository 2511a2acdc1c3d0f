import {
  keepPreviousData,
  type UseMutationResult,
  type UseQueryResult,
  useMutation,
  useQuery,
  useQueryClient,
} from "@tanstack/react-query";
import type { Action } from "@/lib/contract/actions";
import { writeJson } from "@/lib/contract/exact-json";
import type { ActionMemory, OfferedScope, Page, ScopeRequest, Suggestion } from "@/lib/contract/memory";
import { api, path } from "./api";
import { live } from "./live";

export function followsPersona(persona: string): ReturnType<typeof live> {
  return live(({ type, id }) => type === "memory" && id === persona);
}

/** A change to memory, after which everything shown of it is fetched again. */
export function useMemoryMutation<Input, Reply>(
  mutationFn: (input: Input) => Promise<Reply>,
): UseMutationResult<Reply, Error, Input> {
  const client = useQueryClient();
  return useMutation({ mutationFn, onSettled: () => client.invalidateQueries({ queryKey: ["memory"] }) });
}

export function useActionMemory({ id, persona }: Pick<Action, "id" | "persona">): UseQueryResult<ActionMemory> {
  return useQuery({
    queryKey: ["memory", "action", id],
    queryFn: () => api<ActionMemory>("GET", path`/actions/${id}/memory`),
    meta: followsPersona(persona),
  });
}

export function useScopes(id: string, request: ScopeRequest): UseQueryResult<OfferedScope[]> {
  return useQuery({
    queryKey: ["memory", "scopes", id, writeJson(request)],
    queryFn: async () => (await api<Page<OfferedScope>>("POST", path`/actions/${id}/scopes`, request)).items,
    placeholderData: keepPreviousData,
  });
}

export function useWithdrawDenial(): UseMutationResult<unknown, Error, string> {
  return useMemoryMutation((id) => api("DELETE", path`/actions/${id}/denial`));
}

export function useSettleSuggestion(suggestion: Suggestion): UseMutationResult<unknown, Error, "accept" | "dismiss"> {
  const { id, persona, service, tool } = suggestion;
  return useMemoryMutation((verb) => api("POST", `/suggestions/${verb}`, { id, persona, service, tool }));
}
