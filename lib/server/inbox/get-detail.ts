import type { Action } from "@/lib/contract/actions";
import { readArgs } from "@/lib/contract/exact-json";
import type { ActionDetail } from "@/lib/contract/inbox";
import type { Step } from "@/lib/domain/snapshot";
import { getAction } from "../actions/get-action";
import { loadSnapshot } from "../actions/load-snapshot";
import { type Actor, authorize } from "../actor";
import type { App } from "../app";

const MOST_EVENTS = 100;

async function findLastApproved(app: App, action: Action): Promise<ActionDetail["lastApproved"]> {
  const { id, service, persona, tool, route } = action;
  if (route !== "ask") return null;
  // Once an action is settled, its card keeps the comparison that its reviewer saw.
  const before = action.status === "pending" ? undefined : new Date(action.decision?.at ?? action.createdAt);
  const row = await app.db.action.findFirst({
    where: {
      service,
      persona,
      tool,
      decision: "approve",
      status: "approved",
      id: { not: id },
      settledAt: { lte: before },
    },
    orderBy: { settledAt: "desc" },
    select: { id: true, args: true, decidedBy: true, settledAt: true },
  });
  if (!row?.decidedBy || !row.settledAt) return null;
  return { id: row.id, args: readArgs(row.args), by: row.decidedBy, at: row.settledAt.toISOString() };
}

export async function getDetail(app: App, actor: Actor, id: string): Promise<ActionDetail> {
  authorize(actor, "browse");
  const action = await getAction(app, actor, id);
  const [{ snapshot }, lastApproved, reopened, { step }, events] = await Promise.all([
    loadSnapshot(app.db, id),
    findLastApproved(app, action),
    app.db.action.findUnique({ where: { reopensId: id }, select: { id: true } }),
    app.db.action.findUniqueOrThrow({ where: { id }, select: { step: true } }),
    app.db.event.findMany({
      where: { actionId: id },
      select: { id: true, type: true, at: true, actor: true },
      orderBy: { id: "asc" },
      take: MOST_EVENTS,
    }),
  ]);
  return {
    action,
    task: snapshot.task,
    history: snapshot.history,
    memory: snapshot.memory,
    description: snapshot.action.description,
    schema: snapshot.action.schema,
    proposed: action.proposedArgs && { args: action.proposedArgs },
    lastApproved,
    reopenedAs: reopened?.id ?? null,
    observation: action.outcome && step ? (JSON.parse(step) as Step).observation : null,
    events: events.map(({ id, type, at, actor }) => ({ id: String(id), type, at: at.toISOString(), by: actor })),
  };
}
