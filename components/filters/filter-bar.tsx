"use client";

import { ListFilter, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useShortcuts } from "@/components/shell/use-shortcuts";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Text } from "@/components/ui/text";
import type { Filters } from "@/lib/queries/action-summaries";
import { FILTER_FIELDS, type FilterName } from "./filter-fields";
import { FilterForm } from "./filter-form";
import { SearchBox } from "./search-box";
import { changeFilters } from "./use-filters";

function Chip({ name, value }: { name: FilterName; value: string }): ReactNode {
  const { label, options = {}, isTime } = FILTER_FIELDS[name];
  const named = Object.entries(options).find(([option]) => option === value)?.[1];
  const time = isTime && Date.parse(value);
  return (
    <button
      type="button"
      title="Remove this filter"
      onClick={() => changeFilters({ [name]: "" })}
      className="flex h-11 max-w-full items-center gap-1.5 rounded-md border bg-canvas px-2 text-xs hover:bg-raised md:h-6"
    >
      <span className="sr-only">Remove the filter</span>
      <span className="shrink-0 text-muted">{label}</span>
      <span className="truncate font-medium">
        <Text>
          {time ? new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }) : (named ?? value)}
        </Text>
      </span>
      <X aria-hidden className="size-3 shrink-0 text-muted" />
    </button>
  );
}

/** Search and filters, all kept in the page's address. */
export function FilterBar({ names, filters }: { names: readonly FilterName[]; filters: Filters }): ReactNode {
  const [open, setOpen] = useState(false);
  useShortcuts({ f: () => setOpen(true) });
  const chips = names.map((name) => filters[name] && <Chip key={name} name={name} value={filters[name]} />);
  return (
    <search className="flex flex-col gap-2">
      <div className="flex gap-2">
        <SearchBox query={filters.q} />
        <Button onClick={() => setOpen(true)}>
          <ListFilter aria-hidden />
          Filter
        </Button>
      </div>
      {chips.some(Boolean) && <div className="flex flex-wrap gap-1.5">{chips}</div>}
      <Dialog open={open} onClose={() => setOpen(false)} title="Filter" wide>
        <FilterForm names={names} filters={filters} onDone={() => setOpen(false)} />
      </Dialog>
    </search>
  );
}
