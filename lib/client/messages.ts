import type { Action } from "@/lib/contract/actions";
import { writeJson } from "@/lib/contract/exact-json";

/** Why an action gives no grant, in words for the agent's model. */
export function whyNotRun({ tool, status, decision, rationale, redeemedAt, url }: Action): string {
  const note = decision?.note;
  const spent = redeemedAt
    ? `${tool} was not run again: this call has already been run once. Do not retry.`
    : `${tool} was not run: its permission expired or was suspended. You may submit it again.`;
  return {
    pending: `${tool} was not run: it is waiting for a reviewer at ${url}. Retry the same call later.`,
    denied: `${tool} was not run: a reviewer denied it.${note ? ` Their note: ${note}` : ""}\nDo not retry it, or reach the same result another way.`,
    answered: `${tool} was not run. A reviewer answered: ${note}\nAct on that answer.`,
    refused: `${tool} was not run: it was refused. ${rationale}\nDo not retry it, or reach the same result another way.`,
    expired: `${tool} was not run: nobody decided in time. Tell the user, and retry only if they ask.`,
    cancelled: `${tool} was not run: it was withdrawn. Retry only if the user asks.`,
    cleared: spent,
    approved: spent,
  }[status];
}

/** Tells the model that other arguments ran than its own, lest it propose its own again. Null without an edit. */
export function editNotice({ tool, args, decision }: Action): string | null {
  if (!decision?.edited) return null;
  const note = decision.note ? ` Their note: ${decision.note}` : "";
  return `A reviewer edited this call, and ${tool} ran with ${writeJson(args)}.${note}\nDo not repeat it with the original arguments.`;
}
