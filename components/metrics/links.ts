import { createContext, useContext } from "react";
import type { Count } from "@/lib/domain/metrics/tally";
import type { Filters } from "@/lib/queries/action-summaries";
import { queryString } from "@/lib/queries/api";

/** The period, as instants, and the filters of the figures on show. */
export const ScopeContext = createContext<Filters>({});

/** The counts that the history can list with its own filters. */
const IN_HISTORY: Partial<Record<Count, Filters>> = {
  actions: {},
  executes: { route: "execute" },
  asks: { route: "ask" },
  refuses: { route: "refuse" },
  denied: { status: "denied" },
  answered: { status: "answered" },
  expired: { status: "expired" },
  wouldAsk: { route: "execute", wouldRoute: "ask" },
  wouldRefuse: { route: "execute", wouldRoute: "refuse" },
};

export interface Behind extends Filters {
  count: Count;
  reviewer?: string;
}

/** Gives the address of the actions behind a number. */
export function useLink(): (behind: Behind) => string {
  const scope = useContext(ScopeContext);
  return ({ count, ...narrower }) =>
    IN_HISTORY[count] && !narrower.reviewer
      ? `/history${queryString({ ...scope, ...IN_HISTORY[count], ...narrower })}`
      : `/metrics/actions${queryString({ count, ...scope, ...narrower })}`;
}
