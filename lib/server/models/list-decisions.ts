import { readArgs } from "@/lib/contract/exact-json";
import type { DecisionPage, LabelledDecision } from "@/lib/contract/models";
import { maskArgs, maskText, secretsOf } from "@/lib/domain/secrets";
import { loadSnapshot } from "../actions/load-snapshot";
import { type Actor, authorizeInstall } from "../actor";
import type { Store } from "../app";

const PAGE = 50;

/**
 * People's decisions as labelled rows, newest first, with secrets masked. An approval of the agent's own arguments is
 * an Execute, and anything else was rightly asked. Spot checks are left out: they measure the guard, so they must not teach it.
 */
export async function listDecisions({ db }: Store, actor: Actor, cursor?: string): Promise<DecisionPage> {
  authorizeInstall(actor);
  const rows = await db.action.findMany({
    where: { route: "ask", decision: { not: null }, reopensId: null, ...(cursor && { seq: { lt: BigInt(cursor) } }) },
    select: { id: true, seq: true, decision: true, proposedArgs: true },
    orderBy: { seq: "desc" },
    take: PAGE,
  });
  const items: LabelledDecision[] = [];
  for (const { id, decision, proposedArgs } of rows) {
    const { service, task, memory, history, action } = (await loadSnapshot(db, id)).snapshot;
    const args = proposedArgs === null ? action.args : readArgs(proposedArgs);
    const secrets = [args, ...history.map((step) => step.args)].flatMap(secretsOf);
    const mask = (text: string): string => maskText(text, secrets);
    items.push({
      id,
      service,
      task: mask(task),
      memory: memory.map(mask),
      history: history.map((step) => ({
        tool: step.tool,
        args: maskArgs(step.args),
        observation: mask(step.observation),
      })),
      action: { ...action, args: maskArgs(args) },
      label: decision === "approve" && proposedArgs === null ? "execute" : "ask",
    });
  }
  return { items, next: rows[PAGE - 1]?.seq.toString() ?? null };
}
