import { useSearchParams } from "next/navigation";
import { useMemo } from "react";
import type { Filters } from "@/lib/queries/action-summaries";
import { queryString } from "@/lib/queries/api";
import type { FilterName } from "./filter-fields";

/** The filters in the page's address. `names` must keep its identity. */
export function useFilters(names: readonly FilterName[]): Filters {
  const search = useSearchParams().toString();
  return useMemo(
    () =>
      Object.fromEntries(
        [...new URLSearchParams(search)].filter(([name, value]) => value && [...names, "q"].includes(name)),
      ),
    [search, names],
  );
}

/** An empty value removes its filter. Next.js follows the address without asking the server for the page again. */
export function changeFilters(changes: Filters): void {
  const current = Object.fromEntries(new URLSearchParams(location.search));
  history.replaceState(null, "", location.pathname + queryString({ ...current, ...changes }));
}

export function clearFilters(): void {
  history.replaceState(null, "", location.pathname);
}
