import type { ReactNode, Ref } from "react";
import { ROUTE_NAMES } from "@/components/filters/filter-fields";
import { ActionMemory, ActionSuggestions } from "@/components/memory/action-memory";
import { BudgetPanel } from "@/components/risk/budget-panel";
import { UndoPlan } from "@/components/risk/undo-plan";
import { FoldedText } from "@/components/ui/folded-text";
import type { ActionDetail } from "@/lib/contract/inbox";
import { Arguments } from "./arguments";
import { CardHead } from "./card-head";
import { Question } from "./question";
import { Reasons } from "./reasons";
import { useMask } from "./secrets";
import { Section } from "./section";
import { Timeline } from "./timeline";

/** First what a decision needs, and under the rule what a doubt needs. */
export function CardBody({ detail, heading }: { detail: ActionDetail; heading: Ref<HTMLHeadingElement> }): ReactNode {
  const mask = useMask();
  const { action, task, description } = detail;
  return (
    <div className="@container mx-auto flex w-full max-w-3xl flex-1 flex-col gap-4 px-4 py-4 md:px-6 md:py-6">
      <CardHead action={action} heading={heading} />
      <Question action={action} />
      <Arguments detail={detail} />
      <BudgetPanel action={action} />
      <ActionSuggestions action={action} />
      <div className="mt-2 flex flex-col gap-6 border-t pt-5">
        <Section title="Task" aside={task && "as the agent reported it"}>
          <div className={task ? undefined : "text-muted"}>
            <FoldedText characters={800} lines={12}>
              {mask(task) || "The agent sent no task."}
            </FoldedText>
          </div>
        </Section>
        <Section title="Timeline">
          <Timeline detail={detail} />
        </Section>
        <Section
          title={
            action.wouldRoute ? `Why it would be ${ROUTE_NAMES[action.wouldRoute]}` : `Why ${ROUTE_NAMES[action.route]}`
          }
        >
          <Reasons action={action} />
        </Section>
        <Section title="Memory">
          <ActionMemory action={action} />
        </Section>
        <Section title="Undo">
          <UndoPlan action={action} />
        </Section>
        {description && (
          <Section title="The tool" aside="as the agent described it">
            <div className="text-muted">
              <FoldedText>{mask(description)}</FoldedText>
            </div>
          </Section>
        )}
      </div>
    </div>
  );
}
