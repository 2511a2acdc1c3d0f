"use client";

import { ArrowLeft, SearchX } from "lucide-react";
import { useRouter, useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { HistoryRow } from "@/components/history/history-row";
import { ShowMore } from "@/components/runs/show-more";
import { Button } from "@/components/ui/button";
import { Page } from "@/components/ui/page";
import { Empty, Loaded } from "@/components/ui/states";
import { Text } from "@/components/ui/text";
import { COUNTS } from "@/lib/domain/metrics/tally";
import { useCountedActions } from "@/lib/queries/metrics";
import { COUNT_TITLES, formatPeriod } from "./words";

/** The actions behind a number that the history's filters cannot express. */
export function CountedActions(): ReactNode {
  const router = useRouter();
  const query = Object.fromEntries(useSearchParams());
  const actions = useCountedActions(query);
  const { from, to, service, persona, agent, tool, reviewer } = query;
  const about = [formatPeriod(from, to), service, persona, agent, tool, reviewer && `decided by ${reviewer}`];
  const back = (
    <Button onClick={() => (history.length > 1 ? router.back() : router.push("/metrics"))}>
      <ArrowLeft aria-hidden />
      Back
    </Button>
  );
  return (
    <Page
      title={COUNT_TITLES[COUNTS.find((count) => count === query.count) ?? "actions"]}
      description={actions.data && <Text>{about.filter(Boolean).join(" · ")}</Text>}
      actions={back}
    >
      <Loaded query={actions}>
        {(items) =>
          items.length === 0 ? (
            <Empty icon={SearchX} title="There are none" />
          ) : (
            <ul aria-label="Actions" className="overflow-hidden rounded-xl border bg-surface">
              {items.map((action) => (
                <HistoryRow key={action.id} listed={action} />
              ))}
            </ul>
          )
        }
      </Loaded>
      <ShowMore query={actions}>Show more</ShowMore>
    </Page>
  );
}
