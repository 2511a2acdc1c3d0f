"use client";

import Link from "next/link";
import { type ReactNode, useState } from "react";
import { StatusBadge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { ErrorNotice, Notice } from "@/components/ui/states";
import { Text } from "@/components/ui/text";
import { RelativeTime } from "@/components/ui/time";
import type { Action } from "@/lib/contract/actions";
import type { ActionMemory as Memory, SimilarDecision } from "@/lib/contract/memory";
import { may } from "@/lib/domain/roles";
import { STATUS_OF_DECISION } from "@/lib/domain/status";
import { path, queryString } from "@/lib/queries/api";
import { useActionMemory, useWithdrawDenial } from "@/lib/queries/memory";
import { useMe } from "@/lib/queries/session";
import { Group, NearMisses, Sentences } from "./lists";
import { SuggestionCard } from "./suggestion-card";

const MOST_NAMED = 4;

function To({ href, children }: { href: string; children: ReactNode }): ReactNode {
  return (
    <Link href={href} prefetch={false} className="text-accent underline underline-offset-2">
      {children}
    </Link>
  );
}

function differenceWords({ differs }: SimilarDecision): string {
  if (differs.length === 0) return "the same arguments";
  const more = differs.length > MOST_NAMED ? ` and ${differs.length - MOST_NAMED} more` : "";
  return `differs in ${differs.slice(0, MOST_NAMED).join(", ")}${more}`;
}

function Similar({ decision }: { decision: SimilarDecision }): ReactNode {
  return (
    <li className="flex items-start gap-2">
      <StatusBadge status={STATUS_OF_DECISION[decision.decision]} />
      <div className="min-w-0">
        <Link href={path`/inbox/${decision.actionId}`} prefetch={false} className="hover:underline">
          <Text>{decision.call}</Text>
        </Link>
        <p className="text-muted text-xs">
          <Text>{decision.by}</Text> · <RelativeTime at={decision.at} /> · <Text>{differenceWords(decision)}</Text>
        </p>
        {decision.note && (
          <p className="text-xs">
            “<Text>{decision.note}</Text>”
          </p>
        )}
      </div>
    </li>
  );
}

function Denial({ action, denial }: { action: Action; denial: NonNullable<Memory["denial"]> }): ReactNode {
  const withdraw = useWithdrawDenial();
  if (denial.withdrawn) return <Notice>This denial was withdrawn, and no longer holds back other actions.</Notice>;
  return (
    <div className="flex flex-wrap items-center gap-2">
      <p className="min-w-0 flex-1 basis-56 text-muted">
        While this denial stands, the run cannot repeat the action. For its first 30 days, the guard also asks about
        others like it.
      </p>
      {denial.mayWithdraw && (
        <Button disabled={withdraw.isPending} onClick={() => withdraw.mutate(action.id)}>
          Withdraw denial
        </Button>
      )}
      <ErrorNotice error={withdraw.error} />
    </div>
  );
}

/** What memory has to say beside an action. It has no heading of its own. */
export function ActionMemory({ action }: { action: Action }): ReactNode {
  const { role } = useMe();
  const { data, error } = useActionMemory(action);
  if (!data) return error ? <ErrorNotice error={error} /> : <p className="text-muted">Loading…</p>;
  const { applied, sentences, nearMisses, similar, denial } = data;
  if (!denial && [applied, sentences, nearMisses, similar].every((list) => list.length === 0))
    return <p className="text-muted">No rule, note or earlier decision bears on this action.</p>;
  return (
    <div className="flex flex-col gap-4">
      {denial && <Denial key={action.id} action={action} denial={denial} />}
      <Group title="Applied">
        {applied.map(({ text, memoryId, actionId }) => (
          <li key={text}>
            <Text>{text}</Text>{" "}
            {actionId ? (
              <To href={path`/inbox/${actionId}`}>See the denial</To>
            ) : (
              may(role, "administer") && (
                <To href={path`/personas/${action.persona}` + queryString({ item: memoryId })}>See the rule</To>
              )
            )}
          </li>
        ))}
      </Group>
      <NearMisses misses={nearMisses} />
      <Group title="Similar decisions">
        {similar.map((decision) => (
          <Similar key={decision.id} decision={decision} />
        ))}
      </Group>
      <Sentences title="What the guard read" sentences={sentences} />
    </div>
  );
}

/** One line for the card, if somebody denied a call like this one. */
export function SimilarDenial({ action }: { action: Action }): ReactNode {
  const denial = useActionMemory(action).data?.similar.find(({ decision }) => decision === "deny");
  if (!denial) return null;
  return (
    <p className="text-[13px] text-warn">
      A similar <Text>{action.tool}</Text> was <To href={path`/inbox/${denial.actionId}`}>denied</To>{" "}
      <RelativeTime at={denial.at} /> (<Text>{differenceWords(denial)}</Text>).
    </p>
  );
}

/** The rules that would spare Asks like this one. */
export function ActionSuggestions({ action }: { action: Action }): ReactNode {
  const { data } = useActionMemory(action);
  const [saved, setSaved] = useState(false);
  return (
    <>
      {data?.suggestions.map((suggestion) => (
        <SuggestionCard key={suggestion.id} suggestion={suggestion} onAccepted={() => setSaved(true)} />
      ))}
      {saved && <Notice tone="good">Rule saved. It applies from the next action on.</Notice>}
    </>
  );
}
