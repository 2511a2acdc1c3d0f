import clsx from "clsx";
import type { ReactNode } from "react";
import { CAUSE_NAMES } from "@/components/filters/filter-fields";
import { SimilarDenial } from "@/components/memory/action-memory";
import { FoldedText } from "@/components/ui/folded-text";
import type { Action } from "@/lib/contract/actions";
import { qText } from "@/lib/domain/routing";
import { useMask } from "./secrets";

/** What the reviewer is asked, and why the action took its route. */
export function Question({ action }: { action: Action }): ReactNode {
  const mask = useMask();
  const { question, rationale, askedByAgent, guard, reasons, status } = action;
  const others = reasons
    .slice(1)
    .flatMap(({ code, lifted }) => (lifted || code === "shadow" || code === "allow_rule" ? [] : CAUSE_NAMES[code]));
  return (
    <div
      className={clsx(
        "flex flex-col gap-1.5 rounded-lg px-3.5 py-3",
        status === "pending" ? "bg-accent-soft" : "bg-raised",
      )}
    >
      {askedByAgent && <p className="font-medium text-warn text-xs">In the agent's own words, not checked by Sayso</p>}
      {question && (
        <div className="font-medium text-[15px] leading-snug">
          <FoldedText>{mask(question)}</FoldedText>
        </div>
      )}
      <div className="text-[13px] text-muted">
        <span className="font-medium text-ink">Why: </span>
        <FoldedText>{mask(rationale)}</FoldedText>
        {guard && reasons[0]?.code === "below_tau" && !rationale.includes("τ") && (
          <span className="whitespace-nowrap"> ({qText(guard.q, guard.tau)})</span>
        )}
      </div>
      {others.length > 0 && (
        <p className="text-[13px] text-muted">
          <span className="font-medium text-ink">Also: </span>
          {others.join(" · ")}
        </p>
      )}
      <SimilarDenial action={action} />
    </div>
  );
}
