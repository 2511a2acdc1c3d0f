"use client";

import clsx from "clsx";
import { type ReactNode, useEffect, useId } from "react";
import { Select } from "@/components/ui/field";
import { ErrorNotice } from "@/components/ui/states";
import { Text } from "@/components/ui/text";
import type { Action } from "@/lib/contract/actions";
import type { RememberChoice, ScopeRequest } from "@/lib/contract/memory";
import type { JsonObject } from "@/lib/domain/json";
import type { Decision } from "@/lib/domain/status";
import { useScopes } from "@/lib/queries/memory";
import { Reach } from "./reach";

const DAYS = [1, 7, 30, 90, 365];

interface RememberProps<Kind> {
  action: Action;
  /** The arguments that the decision is about, if the reviewer has edited them. */
  args?: JsonObject;
  decision: Kind;
  /** The decision's `remember` field. */
  value: RememberChoice | undefined;
  onChange(value: RememberChoice | undefined): void;
}

function ScopePicker({ action, args, decision, value, onChange }: RememberProps<ScopeRequest["decision"]>): ReactNode {
  const id = useId();
  const scopes = useScopes(action.id, { decision, args: decision === "approve" ? args : undefined });
  const choice = value === true ? { scope: "exact" as const, days: undefined } : value || undefined;
  const chosen = scopes.data?.find(({ scope }) => scope === choice?.scope);
  const withdrawn = choice !== undefined && scopes.data !== undefined && !chosen;
  // An edit can take the chosen scope off the list.
  useEffect(() => {
    if (withdrawn) onChange(undefined);
  }, [withdrawn, onChange]);
  const choose = (name: string): void => {
    const scope = scopes.data?.find((each) => each.scope === name)?.scope;
    onChange(scope && { scope, days: choice?.days });
  };
  return (
    <div className="flex min-w-0 flex-col gap-2">
      <div className="flex flex-wrap items-center gap-2">
        <label htmlFor={id} className="text-muted">
          Remember
        </label>
        <Select
          id={id}
          aria-describedby={`${id}-scope`}
          value={chosen?.scope ?? ""}
          onChange={(event) => choose(event.target.value)}
        >
          <option value="">No rule</option>
          {scopes.data?.map(({ scope, label }) => (
            <option key={scope} value={scope}>
              {label}
            </option>
          ))}
        </Select>
        {chosen && (
          <Select
            aria-label="Keep the rule"
            value={choice?.days ?? chosen.days ?? ""}
            onChange={(event) => onChange({ scope: chosen.scope, days: Number(event.target.value) || undefined })}
          >
            {chosen.days === null && <option value="">until revoked</option>}
            {DAYS.map((days) => (
              <option key={days} value={days}>
                for {days} {days === 1 ? "day" : "days"}
              </option>
            ))}
          </Select>
        )}
      </div>
      <div id={`${id}-scope`} aria-live="polite" className="empty:hidden">
        {chosen && (
          <div className={clsx("wrap-anywhere rounded-md bg-raised px-3 py-2", scopes.isPlaceholderData && "italic")}>
            <Text>{chosen.text}</Text>
            <Reach reach={chosen.reach} allows={decision === "approve"} />
          </div>
        )}
      </div>
      <ErrorNotice error={scopes.error} />
    </div>
  );
}

/** Offers to save a decision as a rule. An answer saves none, and neither does the first of two approvals. */
export function RememberMenu({ decision, ...props }: RememberProps<Decision>): ReactNode {
  const endorses = decision === "approve" && props.action.approvers > 1 && props.action.endorsedBy === null;
  return decision === "answer" || endorses ? null : <ScopePicker key={decision} decision={decision} {...props} />;
}
