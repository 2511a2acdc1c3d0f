import type { BudgetUse } from "@/lib/contract/budget";
import { fromCents } from "@/lib/domain/money";
import { describeCall } from "@/lib/domain/wording";
import { callOf, findAction } from "../actions/action-row";
import type { Actor } from "../actor";
import type { Store } from "../app";
import { personaScope } from "../runs/run-scope";
import { dayIdOf, dayStart } from "./day-account";
import { viewAccount } from "./view-account";

const LISTED = 50;

/** The budget that an action draws on, and what used it up. */
export async function explainBudget({ db }: Store, actor: Actor, id: string): Promise<BudgetUse> {
  const action = await findAction(db, actor, "browse", id);
  const account = await viewAccount(db, action.account, action.agentId);
  const tighter = account.day.remaining < account.run.remaining ? "day" : "run";
  const day = { dayId: dayIdOf(action.agentId, action.account), inDay: true, at: { gt: dayStart(new Date()) } };
  const where = { ...(tighter === "day" ? day : { accountId: account.id }), held: { gt: 0 } };
  const [entries, count] = await Promise.all([
    db.ledgerEntry.findMany({ where, orderBy: [{ held: "desc" }, { at: "asc" }], take: LISTED }),
    db.ledgerEntry.count({ where }),
  ]);
  const rows = await db.action.findMany({
    where: { id: { in: entries.map(({ actionId }) => actionId) }, ...personaScope(actor) },
    select: { id: true, runId: true, tool: true, args: true },
  });
  const charges = entries.flatMap(({ actionId, at, held, state }) =>
    rows
      .filter((row) => row.id === actionId)
      .map((row) => ({
        actionId,
        runId: row.runId,
        call: describeCall(callOf(row)),
        at: at.toISOString(),
        held: fromCents(held),
        wrong: state === "wrong",
      })),
  );
  return { account, tighter, charges, more: count - charges.length };
}
