import { leavesOf } from "@/lib/domain/json";
import { maskArgs, maskText, secretsOf } from "@/lib/domain/secrets";
import type { Snapshot } from "@/lib/domain/snapshot";

/** What history search finds an action by: lower case, without secrets, and bounded so that its index stays small. */
export function searchText({ service, task, action }: Snapshot, names: string[]): string {
  const values = leavesOf(maskArgs(action.args))
    .slice(0, 50)
    .map(({ value }) => String(value).slice(0, 200));
  const taskStart = maskText(task.slice(0, 2_000), secretsOf(action.args)).slice(0, 300);
  return [service, action.tool, ...names, values.join(" ").slice(0, 1_000), taskStart]
    .join(" ")
    .toLowerCase()
    .replaceAll("\0", " ")
    .toWellFormed();
}
