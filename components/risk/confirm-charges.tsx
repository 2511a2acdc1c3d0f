"use client";

import Link from "next/link";
import { type ReactNode, useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/field";
import { ErrorNotice, Notice } from "@/components/ui/states";
import { Text } from "@/components/ui/text";
import type { BudgetUse } from "@/lib/contract/budget";
import { formatAmount } from "@/lib/domain/money";
import { may } from "@/lib/domain/roles";
import { useFinding } from "@/lib/queries/budget";
import { useMe } from "@/lib/queries/session";
import { TopUp } from "./top-up";

/** What used a budget up. Confirming those actions frees their charges, in one step. */
export function ConfirmCharges({ use: { account, tighter, charges, more } }: { use: BudgetUse }): ReactNode {
  const reviews = may(useMe().role, "review");
  const finding = useFinding();
  const [ticked, setTicked] = useState<string[]>([]);
  const open = charges.filter(({ wrong }) => !wrong);
  const chosen = open.filter(({ actionId }) => ticked.includes(actionId));
  const refill = chosen.reduce((sum, { held }) => sum + held, 0);
  const tick = (id: string, on: boolean): void =>
    setTicked(on ? [...ticked, id] : ticked.filter((each) => each !== id));

  return (
    <div className="flex min-w-0 flex-col gap-2.5">
      {charges.length > 0 && (
        <div className="overflow-hidden rounded-lg border">
          <div className="flex flex-wrap items-center justify-between gap-x-3 border-b bg-canvas px-3 py-1.5">
            <span className="font-medium">
              What used up {tighter === "day" ? "the agent’s day" : "this run’s budget"}
            </span>
            {reviews && open.length > 1 && (
              <Checkbox
                checked={chosen.length === open.length}
                onChange={({ target }) => setTicked(target.checked ? open.map(({ actionId }) => actionId) : [])}
              >
                Select all {open.length}
              </Checkbox>
            )}
          </div>
          <ul className="max-h-56 divide-y overflow-y-auto">
            {charges.map(({ actionId, call, held, wrong }) => (
              <li key={actionId} className="flex items-center gap-2 px-3 py-1">
                <div className="wrap-anywhere min-w-0 flex-1">
                  <Checkbox
                    disabled={wrong || !reviews}
                    checked={!wrong && ticked.includes(actionId)}
                    onChange={({ target }) => tick(actionId, target.checked)}
                  >
                    <Text>{call}</Text>
                  </Checkbox>
                </div>
                {wrong && <Badge tone="bad">Found wrong</Badge>}
                <Link
                  prefetch={false}
                  href={`/inbox/${actionId}`}
                  title="Open this action"
                  className="py-1 text-muted tabular-nums hover:underline"
                >
                  {formatAmount(held)}
                </Link>
              </li>
            ))}
            {more > 0 && <li className="px-3 py-2 text-muted">and {more} more</li>}
          </ul>
        </div>
      )}
      {finding.data && (
        <Notice tone="good">
          Confirmed {finding.data.changed}, which freed {formatAmount(finding.data.freed)} for the agent’s next actions.
        </Notice>
      )}
      <ErrorNotice error={finding.error} />
      {reviews && (
        <div className="flex flex-wrap gap-2">
          {open.length > 0 && (
            <Button
              disabled={chosen.length === 0 || finding.isPending}
              onClick={() => finding.mutate({ finding: "confirmed", actions: chosen.map(({ actionId }) => actionId) })}
            >
              {chosen.length > 0 ? `Confirm ${chosen.length} and refill ${formatAmount(refill)}` : "Confirm and refill"}
            </Button>
          )}
          <TopUp account={account} />
        </div>
      )}
    </div>
  );
}
