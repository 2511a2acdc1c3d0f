import { SaysoError } from "@/lib/contract/errors";
import type { BulkDenial, BulkResult } from "@/lib/contract/inbox";
import { decideAction } from "../actions/decide-action";
import { type Actor, authorize } from "../actor";
import type { App } from "../app";

/** Each denial is a decision of its own, so an Ask that somebody else settled does not stop the rest. */
export async function denyMany(app: App, actor: Actor, { ids, note }: BulkDenial): Promise<BulkResult> {
  authorize(actor, "review");
  const result: BulkResult = { denied: [], skipped: [] };
  for (const id of new Set(ids)) {
    try {
      await decideAction(app, actor, id, { decision: "deny", note });
      result.denied.push(id);
    } catch (error) {
      if (!(error instanceof SaysoError)) throw error;
      result.skipped.push({ id, message: error.message });
    }
  }
  return result;
}
