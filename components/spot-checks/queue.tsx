"use client";

import { ScanSearch } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Empty, Loaded } from "@/components/ui/states";
import { Text } from "@/components/ui/text";
import type { BlindAction } from "@/lib/contract/spot-checks";
import { headlineOf } from "@/lib/domain/headline";
import type { Route } from "@/lib/domain/scores";
import { useNextSpotCheck } from "@/lib/queries/spot-checks";
import { BlindCard } from "./blind-card";
import { LABELS, LabelBar } from "./label-bar";

/** Below every action, for when the oldest one has been skipped. */
const END = "0";

function Done({ skipped, onRestart }: { skipped: boolean; onRestart(): void }): ReactNode {
  return skipped ? (
    <Empty icon={ScanSearch} title="You have reached the end">
      Please label the ones that you skipped too. Leaving out the hard ones makes the guard look better than it is.
      <Button onClick={onRestart}>Start again</Button>
    </Empty>
  ) : (
    <Empty icon={ScanSearch} title="Nothing to check">
      Sayso draws a share of each service's actions at random, and they appear here.
    </Empty>
  );
}

/** One drawn action at a time, with a way back to the one just labelled. */
export function Queue({ service }: { service: string }): ReactNode {
  const [{ cursor, round }, setPlace] = useState({ cursor: "", round: 0 });
  const [last, setLast] = useState<{ check: BlindAction; label: Route } | null>(null);
  const [correcting, setCorrecting] = useState(false);
  const query = useNextSpotCheck(service, cursor, round);
  const go = (to: string): void => {
    setCorrecting(false);
    setPlace({ cursor: to, round: round + 1 });
  };
  return (
    <div className="flex flex-col gap-2">
      <div className="flex min-h-11 items-center gap-2 text-muted md:min-h-8">
        <p role="status" className="min-w-0 truncate">
          {last && (
            <>
              <span className="font-medium text-ink">{LABELS[last.label].name}:</span>{" "}
              <Text>{headlineOf(last.check.action)}</Text>
            </>
          )}
        </p>
        {last && !correcting && <Button onClick={() => setCorrecting(true)}>Change</Button>}
        {query.data && (
          <p className="ml-auto shrink-0 tabular-nums">{query.data.waiting.toLocaleString("en-US")} waiting</p>
        )}
      </div>
      <article aria-label="Spot check" className="rounded-xl border">
        <Loaded query={query}>
          {({ waiting, items: [first], next }) => {
            const check = correcting ? last?.check : first;
            if (!check) return <Done skipped={waiting > 0} onRestart={() => go("")} />;
            const labelled = (label: Route): void => {
              setLast({ check, label });
              go(cursor);
            };
            return (
              <div key={check.action.id}>
                <BlindCard check={check} takesFocus={round > 0} />
                <LabelBar
                  id={check.action.id}
                  onLabelled={labelled}
                  onSkip={() => go(correcting ? cursor : (next ?? END))}
                />
              </div>
            );
          }}
        </Loaded>
      </article>
    </div>
  );
}
