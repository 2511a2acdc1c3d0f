import {
  type UseMutationResult,
  type UseQueryResult,
  useMutation,
  useQuery,
  useQueryClient,
} from "@tanstack/react-query";
import type { Action } from "@/lib/contract/actions";
import type {
  Account,
  BudgetUse,
  FindingInput,
  FindingReply,
  LimitProposal,
  TopUpRequest,
} from "@/lib/contract/budget";
import { api, path } from "./api";
import { live } from "./live";

/** The first part of every key whose data a finding or a top-up changes. */
export const LEDGER = "ledger";

export function useBudgetUse({ id, service }: Action, enabled: boolean): UseQueryResult<BudgetUse> {
  return useQuery({
    queryKey: [LEDGER, "use", id],
    queryFn: () => api<BudgetUse>("GET", path`/actions/${id}/budget`),
    meta: live((change) => change.type !== "presence" && change.service === service),
    enabled,
  });
}

function useLedgerChange<Reply, Request>(
  send: (request: Request) => Promise<Reply>,
): UseMutationResult<Reply, Error, Request> {
  const client = useQueryClient();
  return useMutation({ mutationFn: send, onSettled: () => client.invalidateQueries({ queryKey: [LEDGER] }) });
}

export function useFinding(): UseMutationResult<FindingReply, Error, FindingInput> {
  return useLedgerChange((request) => api("POST", "/findings", request));
}

export function useTopUp(accountId: string): UseMutationResult<Account, Error, TopUpRequest> {
  return useLedgerChange((request) => api("POST", path`/budgets/${accountId}/top-up`, request));
}

export function useProposedLimits(service: string): UseQueryResult<LimitProposal> {
  return useQuery({
    queryKey: ["proposed-limits", service],
    queryFn: () => api<LimitProposal>("GET", path`/services/${service}/proposed-limits`),
  });
}
