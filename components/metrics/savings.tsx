import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { counted } from "@/components/services/figures";
import { ButtonLink } from "@/components/ui/button";
import { Panel } from "@/components/ui/page";
import { ErrorNotice } from "@/components/ui/states";
import { Text } from "@/components/ui/text";
import type { Suggestion } from "@/lib/contract/memory";
import { rankSavings, type Saving, type Source } from "@/lib/domain/metrics/savings";
import { may } from "@/lib/domain/roles";
import { path } from "@/lib/queries/api";
import { useMe } from "@/lib/queries/session";
import { To } from "./figure";
import type { Behind } from "./links";

const SHOWN = 3;

function describe(saving: Saving<Suggestion>): { title: string; why: string; href: string; behind: Behind } {
  const { service } = saving;
  const [behind, href] = [{ count: "asks", service } as const, path`/services/${service}`];
  switch (saving.kind) {
    case "rule":
      return {
        title: `Save a rule for ${saving.tool} in ${saving.persona}`,
        why: saving.rule.text,
        href: path`/personas/${saving.persona}`,
        behind: { ...behind, persona: saving.persona, tool: saving.tool },
      };
    case "undo":
      return {
        title: `Let ${saving.tool} run on ${service}`,
        why: "It asks because it has no undo, and reviewers never changed or denied it. Give it an undo, or a rule.",
        href: `${href}/ontology`,
        behind: { ...behind, tool: saving.tool, cause: "no_undo" },
      };
    case "tau":
      return {
        title: `Try a lower τ on ${service}`,
        why: "The guard doubted tools that reviewers never changed or denied. The slider shows what would be missed.",
        href,
        behind: { ...behind, cause: "below_tau" },
      };
    case "budget":
      return {
        title: `Raise the budget of ${service}`,
        why: "The guard cleared these actions and reviewers approved them. Only the budget asked.",
        href,
        behind,
      };
    case "guard":
      return {
        title: `Keep the guard up for ${service}`,
        why: "These asked because the guard was down or late.",
        href: "/workers",
        behind: { ...behind, cause: "guard_failed" },
      };
  }
}

export function Savings({ sources, rules }: { sources: Source[]; rules: UseQueryResult<Suggestion[]> }): ReactNode {
  const administers = may(useMe().role, "administer");
  const savings = rules.isPending ? [] : rankSavings(sources, rules.data ?? []).slice(0, SHOWN);
  return (
    <Panel
      title="What would save the most"
      description={!administers && savings.length > 0 && "An admin can make these changes."}
    >
      <ErrorNotice error={rules.error} />
      {savings.length === 0 ? (
        <p className="text-muted">
          {rules.isPending
            ? "Looking…"
            : "Nothing yet. Changes show here once reviewers keep approving the same thing."}
        </p>
      ) : (
        <ol className="flex flex-col gap-4">
          {savings.map((saving, index) => {
            const { title, why, href, behind } = describe(saving);
            return (
              <li key={title + saving.service} className="flex flex-wrap items-start gap-x-3 gap-y-1">
                <span className="flex size-6 items-center justify-center rounded-full bg-accent-soft font-medium text-accent text-xs">
                  {index + 1}
                </span>
                <div className="wrap-anywhere min-w-0 flex-1 basis-56">
                  <p className="font-medium">
                    <Text>{title}</Text>
                  </p>
                  <p className="text-muted">
                    <Text>{why}</Text>
                  </p>
                </div>
                <div className="flex items-center gap-3 pl-9 font-medium tabular-nums">
                  <To {...behind}>Up to {counted(saving.saves, "Ask")}</To>
                  {administers && <ButtonLink href={href}>Open</ButtonLink>}
                </div>
              </li>
            );
          })}
        </ol>
      )}
    </Panel>
  );
}
