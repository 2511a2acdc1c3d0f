"use client";

import { Search } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { useShortcuts } from "@/components/shell/use-shortcuts";
import { Input } from "@/components/ui/field";
import { useDebounced } from "@/components/ui/use-debounced";
import { LONGEST_SEARCH } from "@/lib/contract/action-list";
import { changeFilters } from "./use-filters";

/** A shorter search may read the whole history, so it waits for Enter. */
const SHORTEST_INDEXED = 3;

export function SearchBox({ query = "" }: { query?: string }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  // Null while the address is the truth, as it is whenever nobody is typing.
  const [typed, setTyped] = useState<string | null>(null);
  const paused = useDebounced(typed);
  useEffect(() => {
    const q = paused?.trim();
    if (q === "" || (q && q.length >= SHORTEST_INDEXED)) changeFilters({ q });
  }, [paused]);
  useShortcuts({ "/": () => input.current?.select() });
  return (
    <div className="relative min-w-0 flex-1">
      <Search
        aria-hidden
        className="pointer-events-none absolute top-1/2 left-2.5 size-4 -translate-y-1/2 text-muted"
      />
      <Input
        ref={input}
        type="search"
        aria-label="Search"
        placeholder="Search"
        maxLength={LONGEST_SEARCH}
        className="w-full pl-8"
        value={typed ?? query}
        onChange={({ target }) => setTyped(target.value)}
        onKeyDown={({ key, currentTarget }) => (key === "Enter" || key === "Escape") && currentTarget.blur()}
        onBlur={() => {
          if (typed !== null && typed.trim() !== query) changeFilters({ q: typed.trim() });
          setTyped(null);
        }}
      />
    </div>
  );
}
