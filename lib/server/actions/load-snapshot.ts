import type { JsonObject } from "@/lib/domain/json";
import type { Snapshot, Step } from "@/lib/domain/snapshot";
import type { Tx } from "../db/client";
import { callOf, type StoredContext } from "./action-row";

/** A stored action's snapshot, with its arguments as they stand, and the state that came with it. */
export async function loadSnapshot(tx: Tx, id: string): Promise<{ snapshot: Snapshot; state: JsonObject }> {
  const row = await tx.action.findUniqueOrThrow({
    where: { id },
    select: { service: true, tool: true, args: true, context: true },
  });
  const {
    task,
    memory,
    description,
    schema,
    state,
    history = [],
    historyIds = [],
  } = JSON.parse(row.context) as StoredContext;
  const recorded =
    historyIds.length === 0
      ? []
      : await tx.action.findMany({
          where: { id: { in: historyIds } },
          select: { step: true },
          orderBy: { seq: "asc" },
        });
  const steps = [...history, ...recorded.flatMap(({ step }) => (step ? [JSON.parse(step) as Step] : []))];
  return {
    snapshot: { service: row.service, task, memory, history: steps, action: { ...callOf(row), description, schema } },
    state,
  };
}
