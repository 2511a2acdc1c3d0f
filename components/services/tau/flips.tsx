"use client";

import clsx from "clsx";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Loaded } from "@/components/ui/states";
import { Table } from "@/components/ui/table";
import { Text } from "@/components/ui/text";
import { RelativeTime } from "@/components/ui/time";
import { useDebounced } from "@/components/ui/use-debounced";
import { MOST_FLIPS } from "@/lib/contract/tuning";
import { useWhatIf } from "@/lib/queries/services";
import { formatCount, formatTau } from "../figures";
import { Legend } from "./legend";
import { OPINION_LOOKS } from "./opinions";

const FIRST = 5;
const FURTHER = 50;

/** The past actions whose route this τ would change. */
export function Flips({ service, tau }: { service: string; tau: number }): ReactNode {
  const [limit, setLimit] = useState(FIRST);
  return (
    <Loaded query={useWhatIf(service, useDebounced(tau), limit)}>
      {({ flips, toAsk, toExecute, tau: shown }) => (
        <div aria-busy={shown !== tau} className={clsx("flex flex-col gap-2", shown !== tau && "opacity-60")}>
          <Table
            label="Actions that would flip"
            columns={["Action", `At τ ${formatTau(shown)}`, "q", "Reviewers said", "When"]}
          >
            {flips.map(({ id, headline, route, q, opinion, createdAt }) => (
              <tr key={id}>
                <td className="min-w-56">
                  {/* A new tab, so that the unsaved τ stays. */}
                  <Link
                    href={`/inbox/${id}`}
                    target="_blank"
                    prefetch={false}
                    className="wrap-anywhere hover:underline"
                  >
                    <Text>{headline}</Text>
                  </Link>
                </td>
                <td>{route === "ask" ? <Badge tone="warn">Would ask</Badge> : <Badge tone="good">Would run</Badge>}</td>
                <td>{q?.toFixed(3)}</td>
                <td className="whitespace-nowrap">
                  <Legend entries={[OPINION_LOOKS[opinion]]} />
                </td>
                <td className="text-muted">
                  <RelativeTime at={createdAt} />
                </td>
              </tr>
            ))}
          </Table>
          {toAsk + toExecute > limit && (
            <p className="flex items-center gap-2 text-muted text-xs">
              The newest {formatCount(flips.length)} of {formatCount(toAsk + toExecute)}.
              {limit < MOST_FLIPS && (
                <Button variant="ghost" onClick={() => setLimit(Math.min(MOST_FLIPS, limit + FURTHER))}>
                  Show more
                </Button>
              )}
            </p>
          )}
        </div>
      )}
    </Loaded>
  );
}
