import { STATUS_LOOKS } from "@/components/ui/badge";
import type { OutcomeFlag } from "@/lib/contract/actions";
import type { ReasonCode } from "@/lib/domain/routing";
import type { Route } from "@/lib/domain/scores";
import type { Filters } from "@/lib/queries/action-summaries";

export const ROUTE_NAMES: Record<Route, string> = { execute: "Execute", ask: "Ask", refuse: "Refuse" };

export const FLAG_NAMES: Record<OutcomeFlag, string> = {
  without_grant: "Ran without a grant",
  reported_twice: "Reported twice",
  other_arguments: "Ran with other arguments",
};

export const CAUSE_NAMES: Record<Exclude<ReasonCode, "shadow">, string> = {
  guard_clears: "Guard cleared it",
  allow_rule: "Allow rule",
  below_tau: "Guard unsure",
  refuse_ceiling: "Near a Refuse",
  no_undo: "No undo",
  over_budget: "Over budget",
  over_loss_limit: "Over the loss limit",
  prefix_risk: "Run drifting",
  escalated: "Agent asked",
  ask_rule: "Ask rule",
  denied_target: "Target was denied",
  found_wrong: "Run found wrong",
  invalid_stake: "Invalid stake",
  guard_failed: "Guard failed",
  unread: "Not read in full",
  reopened: "Reopened",
  guard_refuses: "Guard refused",
  refuse_rule: "Refuse rule",
  denied_before: "Denied before",
  vetoed: "Vetoed",
  paused: "Service paused",
};

export interface FilterField {
  label: string;
  /** By value. Without them it takes any text. */
  options?: Record<string, string>;
  isTime?: boolean;
}

export type FilterName = Exclude<keyof Filters, "ids" | "q">;

export const FILTER_FIELDS: Record<FilterName, FilterField> = {
  status: {
    label: "Status",
    options: Object.fromEntries(Object.entries(STATUS_LOOKS).map(([status, [name]]) => [status, name])),
  },
  route: { label: "Route", options: ROUTE_NAMES },
  service: { label: "Service" },
  tool: { label: "Tool" },
  agent: { label: "Agent" },
  persona: { label: "Persona" },
  cause: { label: "Cause", options: CAUSE_NAMES },
  flagged: { label: "Outcome", options: { true: "Any flag", ...FLAG_NAMES, false: "No flag" } },
  from: { label: "From", isTime: true },
  to: { label: "Before", isTime: true },
  run: { label: "Run id" },
  ruleId: { label: "Rule id" },
  wouldRoute: { label: "Shadow route", options: ROUTE_NAMES },
};
