import { SaysoError } from "@/lib/contract/errors";
import { writeJson } from "@/lib/contract/exact-json";
import type { JsonObject } from "@/lib/domain/json";
import { toCents } from "@/lib/domain/money";
import { routeAction } from "@/lib/domain/routing";
import type { Snapshot } from "@/lib/domain/snapshot";
import type { Scored } from "@/lib/guard/guard";
import type { App } from "../app";
import type { Tx } from "../db/client";
import type { Prisma } from "../db/generated/client";
import { callDigest } from "../digest";
import { type LoadedService, loadService } from "../services/load-service";
import { type ActionRow, callOf, verdictOf } from "./action-row";
import { askGuard, gatherFacts } from "./gather-facts";
import { loadSnapshot } from "./load-snapshot";
import { loadStanding } from "./load-standing";
import { schemaProblems } from "./schema-check";
import { approversNeeded } from "./store-action";

export interface ScoredEdit {
  snapshot: Snapshot;
  state: JsonObject;
  result: Scored;
}

/** The part of an edit that needs the guard, and so comes before the transaction. Null if nothing was changed. */
export async function scoreEdit(app: App, action: ActionRow, args: JsonObject): Promise<ScoredEdit | null> {
  if (callDigest(action.service, { tool: action.tool, args }) === action.digest) return null;
  const { snapshot: stored, state } = await loadSnapshot(app.db, action.id);
  const problems = schemaProblems(stored.action.schema, args);
  if (problems.length > 0) throw new SaysoError("invalid", problems.join("; "), { field: "args" });
  const snapshot = { ...stored, action: { ...stored.action, args } };
  const result = await askGuard(app, await loadService(app.db, action.service), snapshot);
  if ("failure" in result) {
    throw new SaysoError(
      "unavailable",
      `The guard cannot check this edit: ${result.failure}. Try again, or decide without editing.`,
    );
  }
  return { snapshot, state, result };
}

/** Holds an edit against the Refuse floor, and returns the columns that it changes. */
export async function applyEdit(
  app: App,
  tx: Tx,
  service: LoadedService,
  action: ActionRow,
  edit: ScoredEdit,
  now: Date,
): Promise<Prisma.ActionUncheckedUpdateInput & { approvers: number }> {
  const verdict = verdictOf(action);
  const situation = {
    ...edit,
    standing: { ...(await loadStanding(tx, action)), service },
    now,
    escalated: false,
    runFoundWrong: false,
    balance: verdict.facts.budget,
  };
  const { facts, digest, assessment, pricing } = gatherFacts(app, situation);
  const { route, reasons } = routeAction(facts);
  if (route === "refuse")
    throw new SaysoError("invalid", `args: the edited action would be refused. ${reasons[0].text}`, { field: "args" });
  const proposedArgs = action.proposedArgs ?? action.args;
  const restoresProposal = callDigest(action.service, callOf({ tool: action.tool, args: proposedArgs })) === digest;
  return {
    args: writeJson(edit.snapshot.action.args),
    digest,
    proposedArgs: restoresProposal ? null : proposedArgs,
    verdict: JSON.stringify({ ...verdict, assessment, p: pricing.p }),
    stake: assessment.stake === null ? null : toCents(assessment.stake),
    loss: pricing.loss,
    charge: pricing.charge,
    approvers: approversNeeded(service.settings, assessment),
  };
}
