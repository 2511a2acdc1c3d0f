"use client";

import { Footprints, Users } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { StatusBadge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { Loaded } from "@/components/ui/states";
import { Text } from "@/components/ui/text";
import type { Action } from "@/lib/contract/actions";
import type { ActionDetail } from "@/lib/contract/inbox";
import { may } from "@/lib/domain/roles";
import { useActionDetail } from "@/lib/queries/action-detail";
import { useLookingAt } from "@/lib/queries/presence";
import { useMe } from "@/lib/queries/session";
import { CancelAction } from "../decide/cancel-action";
import { DecisionBar } from "../decide/decision-bar";
import { CardBody } from "./card-body";
import { RevealSecrets } from "./reveal-secrets";
import { SecretsContext, useSecrets } from "./secrets";

interface CardProps {
  id: string;
  /** Who else has it open. */
  viewers: string[];
  takesFocus: boolean;
  /** The controls at either end of its top bar. */
  back: ReactNode;
  pager: ReactNode;
  onDecided(action: Action): void;
}

function TopBar({ children }: { children: ReactNode }): ReactNode {
  return <div className="flex h-12 shrink-0 items-center gap-1 border-b px-1 md:pr-3 md:pl-6">{children}</div>;
}

function LoadedCard({
  detail,
  viewers,
  takesFocus,
  back,
  pager,
  onDecided,
}: CardProps & { detail: ActionDetail }): ReactNode {
  const { action } = detail;
  const pending = action.status === "pending";
  const reviews = may(useMe().role, "review");
  const secrets = useSecrets(detail);
  const heading = useRef<HTMLHeadingElement>(null);
  // The heading and never a button, so that a key pressed once too often decides nothing.
  useEffect(() => {
    if (takesFocus) heading.current?.focus({ preventScroll: true });
  }, [takesFocus]);
  useLookingAt(action.id, pending && reviews);
  return (
    <SecretsContext value={secrets}>
      <TopBar>
        {back}
        <StatusBadge status={action.status} />
        <ButtonLink variant="ghost" href={`/runs/${action.runId}`} className="ml-1 font-normal max-lg:hidden">
          <Footprints aria-hidden />
          See the run
        </ButtonLink>
        <span className="flex-1" />
        <RevealSecrets />
        {reviews && <CancelAction action={action} />}
        {pager}
      </TopBar>
      <div className="relative min-h-0 flex-1 overflow-y-auto">
        <CardBody detail={detail} heading={heading} />
      </div>
      <div role="status" className="relative">
        {pending && viewers.length > 0 && (
          <p className="absolute right-4 bottom-2 flex max-w-[90%] items-center gap-1.5 rounded-full border bg-surface px-2.5 py-1 text-xs shadow-sm">
            <Users aria-hidden className="size-3.5 shrink-0 text-accent" />
            <span className="truncate font-medium">
              <Text>{viewers.join(", ")}</Text>
            </span>
            <span className="shrink-0 text-muted">{viewers.length === 1 ? "is" : "are"} looking too</span>
          </p>
        )}
      </div>
      <DecisionBar
        detail={detail}
        onDecided={onDecided}
        onClosed={() => heading.current?.focus({ preventScroll: true })}
      />
    </SecretsContext>
  );
}

/** One action, whatever its status. */
export function Card(props: CardProps): ReactNode {
  const query = useActionDetail(props.id);
  return (
    <article aria-label="Action" className="flex h-full flex-col">
      {!query.data && <TopBar>{props.back}</TopBar>}
      <Loaded query={query}>{(detail) => <LoadedCard {...props} detail={detail} />}</Loaded>
    </article>
  );
}
