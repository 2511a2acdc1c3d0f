import { SaysoError } from "@/lib/contract/errors";
import type { Run, RunStep, TimelineQuery } from "@/lib/contract/runs";
import { fromCents } from "@/lib/domain/money";
import { ACTION_ROW, verdictOf } from "../actions/action-row";
import { viewAction } from "../actions/view-action";
import { type Actor, authorize, serviceScope } from "../actor";
import type { App } from "../app";
import { viewAccount, viewEntry } from "../budget/view-account";
import { findRun, visibleActions } from "./run-scope";
import { summariseRuns } from "./summarise-runs";

/** A run with its budgets and one page of its timeline. */
export async function getRun(app: App, actor: Actor, id: string, { cursor, limit }: TimelineQuery): Promise<Run> {
  authorize(actor, "browse");
  const { db } = app;
  const run = await findRun(db, actor, id);
  const [[summary], accounts, rows] = await Promise.all([
    summariseRuns(db, actor, [run]),
    db.runAccount.findMany({ where: { runId: run.id, ...serviceScope(actor) }, orderBy: { service: "asc" } }),
    db.action.findMany({
      where: { runId: run.id, ...visibleActions(actor), seq: cursor ? { gt: BigInt(cursor) } : undefined },
      orderBy: { seq: "asc" },
      take: limit + 1,
      ...ACTION_ROW,
    }),
  ]);
  if (!summary) throw new SaysoError("not_found", "There is no such run.");
  const page = rows.slice(0, limit);
  const entries = await db.ledgerEntry.findMany({ where: { actionId: { in: page.map((row) => row.id) } } });
  const steps = page.map((row): RunStep => {
    const entry = entries.find(({ actionId }) => actionId === row.id);
    const { remaining, charge } = verdictOf(row).facts.budget;
    const charged = (row.wouldRoute ?? row.route) === "execute" ? charge : 0;
    return {
      action: viewAction(app, row),
      accountId: row.accountId,
      entry: entry ? viewEntry(entry) : null,
      remainingBefore: fromCents(Math.max(0, remaining)),
      remainingAfter: fromCents(Math.max(0, remaining - charged)),
    };
  });
  return {
    ...summary,
    accounts: await Promise.all(accounts.map((account) => viewAccount(db, account, run.agentId))),
    steps,
    next: rows.length > limit ? String(page.at(-1)?.seq) : null,
  };
}
