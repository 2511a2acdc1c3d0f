"use client";

import type { ReactNode } from "react";
import { STATUS_LOOKS } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { FoldedText } from "@/components/ui/folded-text";
import { Text } from "@/components/ui/text";
import { RelativeTime } from "@/components/ui/time";
import type { Action } from "@/lib/contract/actions";
import type { ActionDetail } from "@/lib/contract/inbox";
import { may } from "@/lib/domain/roles";
import { holdsGrant } from "@/lib/domain/status";
import { useMe } from "@/lib/queries/session";
import { useMask } from "../card/secrets";
import { ReopenAction } from "./reopen-action";

function whatRan({ status, outcome, redeemedAt, expiresAt }: Action): string {
  if (outcome) return `The agent reported that it ran and ${outcome.ok ? "succeeded" : "failed"}.`;
  if (status === "pending") return "A reviewer or an admin can decide it.";
  if (!holdsGrant(status)) return "The agent has no grant to run it.";
  if (redeemedAt) return "The agent took the grant, and has not reported an outcome.";
  return Date.parse(expiresAt) < Date.now() ? "The grant expired unused." : "The agent has not taken the grant yet.";
}

/** What became of an action. */
export function Settlement({ detail: { action, reopenedAs } }: { detail: ActionDetail }): ReactNode {
  const mask = useMask();
  const administers = may(useMe().role, "administer");
  const { status, decision, endorsedBy } = action;
  return (
    <div className="flex flex-wrap items-center justify-between gap-2">
      <div role="status" className="wrap-anywhere min-w-0 flex-1 basis-56">
        <p>
          <span className="font-semibold">
            {status === "cleared" ? "Cleared without review" : STATUS_LOOKS[status][0]}
          </span>
          {decision && status !== "cancelled" && (
            <>
              {decision.edited && status === "approved" && " with edits"} by{" "}
              {status === "approved" && action.approvers > 1 && endorsedBy && (
                <>
                  <Text>{endorsedBy}</Text> and{" "}
                </>
              )}
              <Text>{decision.by}</Text>
              <span className="text-muted">
                {" "}
                · <RelativeTime at={decision.at} />
              </span>
            </>
          )}
        </p>
        {decision?.note && (
          <div className="my-1 max-h-40 overflow-y-auto border-l-2 pl-2.5">
            <FoldedText characters={240} lines={4}>
              {mask(decision.note)}
            </FoldedText>
          </div>
        )}
        <p className="text-[13px] text-muted">{whatRan(action)}</p>
      </div>
      {reopenedAs ? (
        <ButtonLink href={`/inbox/${reopenedAs}`}>See the reopened Ask</ButtonLink>
      ) : (
        status === "refused" && administers && !action.outcome && <ReopenAction id={action.id} />
      )}
    </div>
  );
}
