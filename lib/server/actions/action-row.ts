import { SaysoError } from "@/lib/contract/errors";
import { readArgs } from "@/lib/contract/exact-json";
import { clipStep } from "@/lib/domain/history-window";
import type { JsonObject } from "@/lib/domain/json";
import type { Assessment } from "@/lib/domain/reversibility/assess";
import type { Permission } from "@/lib/domain/roles";
import type { Reason, RoutingFacts } from "@/lib/domain/routing";
import type { Step, ToolCall } from "@/lib/domain/snapshot";
import { type Actor, authorize } from "../actor";
import { databaseNow, type Tx } from "../db/client";
import type { Prisma } from "../db/generated/client";

/** What is needed to show an action. The bulky snapshot is left out: see `loadSnapshot`. */
export const ACTION_ROW = {
  omit: { context: true, search: true, step: true, runState: true },
  include: { run: { select: { name: true } }, account: true },
} as const satisfies Prisma.ActionDefaultArgs;
export type ActionRow = Prisma.ActionGetPayload<typeof ACTION_ROW>;

/** The `verdict` column. */
export interface StoredVerdict {
  facts: RoutingFacts;
  reasons: Reason[];
  rationale: string;
  question: string | null;
  askedByAgent: boolean;
  /** Of the arguments as they stand, so an edit changes it. */
  assessment: Assessment;
  p: number;
  calibrated: boolean;
  serviceVersion: number;
}

/** The `context` column. */
export interface StoredContext {
  task: string;
  memory: string[];
  description?: string;
  schema?: JsonObject;
  state: JsonObject;
  /** The window of the history that the agent sent. */
  history?: Step[];
  /** Or the run's recorded actions, by reference: a copy in every action would grow with the square of the run. */
  historyIds?: string[];
}

export function verdictOf(action: { verdict: string }): StoredVerdict {
  return JSON.parse(action.verdict) as StoredVerdict;
}

export function callOf(action: { tool: string; args: string }): ToolCall {
  return { tool: action.tool, args: readArgs(action.args) };
}

/** The `step` column. */
export function stepText({ tool, args }: ToolCall, observation = ""): string {
  return JSON.stringify(clipStep({ tool, args, observation }));
}

/** An action that the actor may act on. Another agent's action does not exist, as far as an agent can tell. */
export async function findAction(tx: Tx, actor: Actor, permission: Permission, id: string): Promise<ActionRow> {
  authorize(actor, permission);
  const action = await tx.action.findUnique({ where: { id }, ...ACTION_ROW });
  if (!action || (actor.role === "agent" && action.agentId !== actor.id))
    throw new SaysoError("not_found", "There is no such action.");
  authorize(actor, permission, { service: action.service, persona: action.persona });
  return action;
}

/** Locks first and reads the clock second: a deadline may pass during the wait for the lock. */
export async function lockAction(
  tx: Tx,
  actor: Actor,
  permission: Permission,
  id: string,
): Promise<{ action: ActionRow; now: Date }> {
  await tx.$executeRaw`SELECT 1 FROM "Action" WHERE id = ${id} FOR NO KEY UPDATE`;
  return { action: await findAction(tx, actor, permission, id), now: await databaseNow(tx) };
}
