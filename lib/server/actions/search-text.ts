import { leavesOf } from "@/lib/domain/json";
import { maskArgs, maskText, secretsOf } from "@/lib/domain/secrets";
import type { Snapshot } from "@/lib/domain/snapshot";
import type { Prisma } from "../db/generated/client";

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

/** The action ids in a search, alone or in an address, and its other words. */
export function readSearch(query = ""): { ids: string[]; words: string[] } {
  const all = query.toLowerCase().split(/\s+/).filter(Boolean);
  const idIn = (word: string): string | undefined => /(?:^|\/)(act_[a-z\d]{20,})(?:$|\?)/.exec(word)?.[1];
  return { ids: all.flatMap((word) => idIn(word) ?? []), words: all.filter((word) => !idIn(word)) };
}

/** Every word must occur, in any order. */
export function searchCondition(query?: string): Prisma.ActionWhereInput {
  const { ids, words } = readSearch(query);
  // Prisma hands LIKE's wildcards on as they are.
  const containing = words.map((word) => ({ search: { contains: word.replace(/[\\%_]/g, "\\$&") } }));
  return { AND: [...ids.map((id) => ({ id })), ...containing] };
}
