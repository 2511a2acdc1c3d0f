import type { ActionUndo, UndoList } from "@/lib/contract/reversibility";
import type { JsonObject } from "@/lib/domain/json";
import { type Context, Sayso } from "./sayso";

/** Runs one of the agent's own tools, and throws if it fails. */
export type RunTool = (tool: string, args: JsonObject, service: string) => unknown;

/** What became of one write. `failed` ended the undo, and `skipped` ones are older than that one. */
export interface Undone extends Pick<ActionUndo, "actionId" | "tool" | "text"> {
  state: "undone" | "impossible" | "unknown" | "failed" | "skipped";
}

type UndoContext = Pick<Context, "task" | "onAsk" | "signal" | "expiresIn">;

/** Undoes one executed action. Each step is a guarded action, so it may wait for a reviewer. Safe to repeat. */
export function undoAction(
  sayso: Sayso,
  actionId: string,
  runTool: RunTool,
  context: UndoContext = {},
): Promise<Undone[]> {
  return undoAll(sayso, `/actions/${encodeURIComponent(actionId)}/undo`, runTool, context);
}

/** Undoes a run's writes, newest first. Those that cannot be undone are passed over and reported. Safe to repeat. */
export function undoRun(sayso: Sayso, run: string, runTool: RunTool, context: UndoContext = {}): Promise<Undone[]> {
  return undoAll(sayso, `/runs/${encodeURIComponent(run)}/undo`, runTool, context);
}

async function undoAll(sayso: Sayso, path: string, runTool: RunTool, context: UndoContext): Promise<Undone[]> {
  const { items } = (await sayso.connection.request("GET", path, { signal: context.signal })) as unknown as UndoList;
  const report: Undone[] = [];
  let stopped = false;
  for (const item of items) {
    const { actionId, tool, state, text } = item;
    if (state !== "ready") report.push({ actionId, tool, state, text });
    // An older undo restores what stood before its own action, which is wrong while a newer one still stands.
    else if (stopped) report.push({ actionId, tool, state: "skipped", text: "A newer action could not be undone." });
    else {
      try {
        await undoOne(sayso, item, runTool, context);
        report.push({ actionId, tool, state: "undone", text });
      } catch (error) {
        stopped = true;
        report.push({ actionId, tool, state: "failed", text: error instanceof Error ? error.message : String(error) });
      }
    }
  }
  return report;
}

async function undoOne(
  sayso: Sayso,
  { service, persona, run, tool: undone, steps }: ActionUndo,
  runTool: RunTool,
  context: UndoContext,
): Promise<void> {
  const task = `Undo this run's earlier ${undone}.`;
  // Without the history, state or question that came with the run's own calls.
  const client = new Sayso({
    ...sayso.options,
    history: undefined,
    state: undefined,
    ask: undefined,
    task,
    ...context,
    service,
    persona,
    run,
  });
  for (const { tool, args, idempotencyKey } of steps) {
    const grant = await client.permit({ tool, args, idempotencyKey });
    await client.perform(grant, (approved) => runTool(tool, approved, service));
  }
}
