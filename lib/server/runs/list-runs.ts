import type { RunFilter, RunPage } from "@/lib/contract/runs";
import { type Actor, authorize } from "../actor";
import type { Store } from "../app";
import { visibleActions } from "./run-scope";
import { summariseRuns } from "./summarise-runs";

/** Newest first, by when they began, so that a busy run does not jump between pages. */
export async function listRuns({ db }: Store, actor: Actor, { service, cursor, limit }: RunFilter): Promise<RunPage> {
  authorize(actor, "browse");
  const rows = await db.run.findMany({
    where: { actions: { some: visibleActions(actor, service) } },
    orderBy: [{ createdAt: "desc" }, { id: "desc" }],
    take: limit + 1,
    ...(cursor && { cursor: { id: cursor }, skip: 1 }),
  });
  const runs = rows.slice(0, limit);
  return { items: await summariseRuns(db, actor, runs), next: (rows.length > limit && runs.at(-1)?.id) || null };
}
