import type { ReactNode } from "react";
import { Text } from "@/components/ui/text";
import type { Action } from "@/lib/contract/actions";
import { TierBadge } from "./tier-badge";
import { UndoSteps } from "./undo-steps";

/** Whether an action can be taken back, and by which calls. */
export function UndoPlan({ action }: { action: Pick<Action, "reversibility"> }): ReactNode {
  const { tier, passes, text, undo } = action.reversibility;
  return (
    <div className="flex min-w-0 flex-col gap-2.5">
      <p className="wrap-anywhere flex flex-wrap items-center gap-x-2 gap-y-1">
        <TierBadge tier={tier} passes={passes} />
        <Text>{text}</Text>
      </p>
      <UndoSteps steps={undo} />
    </div>
  );
}
