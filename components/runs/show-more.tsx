import type { UseInfiniteQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";

export function ShowMore({ query, children }: { query: UseInfiniteQueryResult<unknown>; children: string }): ReactNode {
  return (
    query.hasNextPage && (
      <Button className="self-center" disabled={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
        {children}
      </Button>
    )
  );
}
