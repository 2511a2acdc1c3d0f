import type { ActionMemory, SimilarDecision } from "@/lib/contract/memory";
import { keptArguments } from "@/lib/domain/memory/kept";
import { matches } from "@/lib/domain/memory/match";
import { differences } from "@/lib/domain/memory/precedent";
import type { Subject } from "@/lib/domain/memory/rule";
import type { Decision } from "@/lib/domain/status";
import { describeCall } from "@/lib/domain/wording";
import { findAction, verdictOf } from "../actions/action-row";
import { loadSnapshot } from "../actions/load-snapshot";
import type { Actor } from "../actor";
import type { Store } from "../app";
import { loadPersona } from "./load-persona";
import { nearMisses } from "./near-misses";
import { pastCallsOf, precedentsOf } from "./past-calls";
import { mayWithdraw } from "./revoke-memory";
import { factsOf, type ItemRow } from "./stored-item";
import { subjectOf } from "./subject";
import { suggestedRule, suggestionsFrom } from "./suggestions";

const MOST_SIMILAR = 5;

/** Each row with how it differs from the call, newest first. */
function compared(rows: ItemRow[], { tool, args }: Subject): { row: ItemRow; differs: string[] }[] {
  const kept = keptArguments(args);
  return rows
    .toSorted((a, b) => Number(b.seq - a.seq))
    .map((row) => ({ row, differs: differences(kept, factsOf(row)?.args ?? { tool }) }));
}

function viewSimilar({ row, differs }: { row: ItemRow; differs: string[] }): SimilarDecision {
  return {
    id: row.id,
    actionId: row.actionId ?? "",
    decision: row.effect as Decision,
    by: row.owner,
    at: row.createdAt.toISOString(),
    call: describeCall({ tool: row.tool ?? "", args: factsOf(row)?.args ?? {} }),
    note: row.note,
    differs,
  };
}

/** All that memory has to say beside one action. Similarity informs here, and grants nothing. */
export async function actionMemory({ db }: Store, actor: Actor, id: string): Promise<ActionMemory> {
  const action = await findAction(db, actor, "browse", id);
  const { snapshot } = await loadSnapshot(db, id);
  const subject = subjectOf(snapshot);
  const held = await loadPersona(db, action.persona);
  const precedents = await precedentsOf(db, actor, action.persona, action);
  const denial = await db.memoryItem.findFirst({ where: { actionId: id, effect: "deny" } });
  const { reasons, facts } = verdictOf(action);

  const others = compared(
    precedents.filter(({ actionId }) => actionId !== id),
    subject,
  );
  // Among equally close decisions, a denial matters most.
  const distance = ({ row, differs }: (typeof others)[number]): number =>
    differs.length - (row.effect === "deny" ? 0.5 : 0);
  const asked = action.route === "ask";
  const suggestions = asked ? suggestionsFrom(action.persona, held, precedents.flatMap(pastCallsOf)) : [];
  return {
    applied: reasons.filter(({ source }) => source === "memory"),
    sentences: snapshot.memory,
    nearMisses: asked && !facts.memory.allowRule ? nearMisses(held, subject) : [],
    similar: others
      .toSorted((a, b) => distance(a) - distance(b))
      .slice(0, MOST_SIMILAR)
      .map(viewSimilar),
    denial: denial && { id: denial.id, withdrawn: denial.revokedAt !== null, mayWithdraw: mayWithdraw(actor, denial) },
    suggestions: suggestions.filter((suggestion) => matches(suggestedRule(suggestion), subject)),
  };
}
