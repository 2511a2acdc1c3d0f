import type { RunSummary } from "@/lib/contract/runs";
import { maskText } from "@/lib/domain/secrets";
import { shorten } from "@/lib/domain/wording";
import type { StoredContext } from "../actions/action-row";
import type { Actor } from "../actor";
import { viewBalance } from "../budget/view-account";
import type { Tx } from "../db/client";
import type { Run } from "../db/generated/client";
import { visibleActions } from "./run-scope";

const TASK_CHARACTERS = 600;

export async function summariseRuns(tx: Tx, actor: Actor, runs: Run[]): Promise<RunSummary[]> {
  const groups = await tx.action.groupBy({
    by: ["runId", "accountId", "route", "status"],
    where: { runId: { in: runs.map(({ id }) => id) }, ...visibleActions(actor) },
    _count: true,
    _min: { seq: true },
  });
  const groupsOf = (run: Run): typeof groups => groups.filter(({ runId }) => runId === run.id);
  const firstSeqs = runs.map((run) =>
    Math.min(...groupsOf(run).map((group) => Number(group._min.seq)), Number.MAX_SAFE_INTEGER),
  );
  const [accounts, firsts] = await Promise.all([
    tx.runAccount.findMany({
      where: { id: { in: groups.map(({ accountId }) => accountId) } },
      orderBy: { service: "asc" },
    }),
    tx.action.findMany({ where: { seq: { in: firstSeqs } }, select: { runId: true, agent: true, context: true } }),
  ]);
  return runs.flatMap((run) => {
    const own = accounts.filter(({ runId }) => runId === run.id);
    const [tightest] = own.toSorted((a, b) => Number(b.used) * Number(a.limit) - Number(a.used) * Number(b.limit));
    const first = firsts.find(({ runId }) => runId === run.id);
    if (!first || !tightest) return [];
    const count = (fits: (group: (typeof groups)[number]) => boolean): number =>
      groupsOf(run).reduce((sum, group) => sum + (fits(group) ? group._count : 0), 0);
    const { task } = JSON.parse(first.context) as StoredContext;
    return {
      id: run.id,
      name: run.name,
      agent: first.agent,
      task: shorten(maskText(task.slice(0, 4 * TASK_CHARACTERS)), TASK_CHARACTERS),
      foundWrong: run.foundWrong,
      createdAt: run.createdAt.toISOString(),
      lastAt: run.lastAt.toISOString(),
      services: [...new Set(own.map(({ service }) => service))],
      actions: count(() => true),
      asks: count(({ route }) => route === "ask"),
      pending: count(({ status }) => status === "pending"),
      budget: viewBalance(tightest.limit, tightest.used),
    };
  });
}
