import { SaysoError } from "@/lib/contract/errors";
import type { ActionUndo, UndoList } from "@/lib/contract/reversibility";
import { assess } from "@/lib/domain/reversibility/assess";
import { resultOf } from "@/lib/domain/reversibility/facts";
import type { Ontology } from "@/lib/domain/reversibility/ontology";
import type { Step } from "@/lib/domain/snapshot";
import { describeCall } from "@/lib/domain/wording";
import { callOf, findAction, type StoredContext } from "../actions/action-row";
import { type Actor, authorize } from "../actor";
import type { Store } from "../app";
import type { Tx } from "../db/client";
import type { Action, Prisma } from "../db/generated/client";
import { findRun, visibleActions } from "../runs/run-scope";
import { loadService } from "../services/load-service";

const UNDO_KEY = "undo:";
const MAX_WRITES = 2_000;

type Try = Pick<Action, "idempotencyKey" | "status" | "outcomeOk" | "attempt" | "expiresAt">;

/** A try that surely did not take effect. Any other keeps its key, so that a repeat cannot undo twice. */
function cameToNothing({ status, outcomeOk, attempt, expiresAt }: Try): boolean {
  if (outcomeOk !== null) return !outcomeOk;
  return attempt === null && (expiresAt <= new Date() || !["pending", "cleared", "approved"].includes(status));
}

function undoOf(row: Action, run: string, ontology: Ontology, tries: Try[]): ActionUndo {
  const head = {
    actionId: row.id,
    service: row.service,
    persona: row.persona,
    run,
    tool: row.tool,
    call: describeCall(callOf(row), 3),
  };
  if (row.outcomeOk === null || !row.step) {
    return { ...head, state: "unknown", text: "No outcome was reported, so it may not have run.", steps: [] };
  }
  if (row.flags.includes("other_arguments")) {
    return { ...head, state: "impossible", text: "It ran with other arguments than were cleared.", steps: [] };
  }
  const { state: facts, description, schema } = JSON.parse(row.context) as StoredContext;
  const result = resultOf((JSON.parse(row.step) as Step).observation);
  const { undo, text } = assess(ontology, [{ ...callOf(row), description, schema, facts, result }], {}, new Date());
  const steps = undo.flatMap((step, place) => {
    const prefix = `${UNDO_KEY}${row.id}:${place}:`;
    const own = tries.filter(({ idempotencyKey }) => idempotencyKey?.startsWith(prefix));
    if (own.some(({ outcomeOk }) => outcomeOk)) return [];
    return { ...step, idempotencyKey: prefix + own.filter(cameToNothing).length };
  });
  if (undo.length === 0) return { ...head, state: "impossible", text, steps };
  if (steps.length === 0) return { ...head, state: "undone", text: "It has been undone.", steps };
  const missing = [...new Set(steps.flatMap((step) => step.missing))];
  if (missing.length > 0) return { ...head, state: "impossible", text: `Its undo lacks ${missing.join(", ")}.`, steps };
  return { ...head, state: "ready", text, steps };
}

/** The writes that ran or may have, newest first. Undos are left out, or undoing a run twice would redo it. */
async function undosOf(tx: Tx, run: { id: string; name: string }, where: Prisma.ActionWhereInput): Promise<UndoList> {
  const isUndo = { idempotencyKey: { startsWith: UNDO_KEY } };
  const [rows, tries] = await Promise.all([
    tx.action.findMany({
      where: {
        ...where,
        runId: run.id,
        mutates: true,
        step: { not: null },
        AND: [{ OR: [{ outcomeOk: true }, { outcomeOk: null }] }, { OR: [{ idempotencyKey: null }, { NOT: isUndo }] }],
      },
      orderBy: { seq: "desc" },
      take: MAX_WRITES + 1,
    }),
    tx.action.findMany({
      where: { runId: run.id, ...isUndo },
      select: { idempotencyKey: true, status: true, outcomeOk: true, attempt: true, expiresAt: true },
    }),
  ]);
  if (rows.length > MAX_WRITES) {
    throw new SaysoError("too_large", `This run has more than ${MAX_WRITES} writes. Undo its actions one by one.`);
  }
  const ontologies = new Map<string, Ontology>();
  const items: ActionUndo[] = [];
  for (const row of rows) {
    const ontology = ontologies.get(row.service) ?? (await loadService(tx, row.service)).ontology;
    ontologies.set(row.service, ontology);
    items.push(undoOf(row, run.name, ontology, tries));
  }
  return { items };
}

/** Empty for a read, and for a write that did not run. */
export async function undoOfAction({ db }: Store, actor: Actor, id: string): Promise<UndoList> {
  const action = await findAction(db, actor, "planUndo", id);
  return undosOf(db, { id: action.runId, name: action.run.name }, { id });
}

export async function undoOfRun({ db }: Store, actor: Actor, idOrName: string): Promise<UndoList> {
  authorize(actor, "planUndo");
  return undosOf(db, await findRun(db, actor, idOrName), visibleActions(actor));
}
