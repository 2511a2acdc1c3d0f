import type { Action } from "@/lib/contract/actions";
import type { ActionDetail } from "@/lib/contract/inbox";

/** What the parts of a card need of an action. A spot check has no more, since it hides what became of it. */
export type Shown = Pick<ActionDetail, "task" | "memory" | "history" | "description" | "schema"> &
  Partial<Pick<ActionDetail, "proposed" | "lastApproved" | "events" | "observation">> & {
    action: Pick<Action, "service" | "tool" | "args">;
  };
