import { MENTIONING_STEPS, RECENT_STEPS, soughtValues } from "@/lib/domain/history-window";
import type { Step, ToolCall } from "@/lib/domain/snapshot";
import type { Tx } from "../db/client";

export interface RecordedHistory {
  steps: Step[];
  actionIds: string[];
}

/** The window of the run's actions that ran, oldest first. */
export async function recordedHistory(db: Tx, runId: string, call: ToolCall): Promise<RecordedHistory> {
  const recent = await db.$queryRaw<{ id: string; seq: bigint; step: string }[]>`-- prepared
    SELECT id, seq, step FROM "Action" WHERE "runId" = ${runId} AND step IS NOT NULL ORDER BY seq DESC LIMIT ${RECENT_STEPS}`;
  const [oldest, sought] = [recent[RECENT_STEPS - 1], soughtValues(call)];
  const mentioning =
    oldest && sought.length > 0
      ? await db.$queryRaw<typeof recent>`-- prepared
          SELECT id, seq, step FROM "Action" WHERE "runId" = ${runId} AND seq < ${oldest.seq}
            AND EXISTS (SELECT FROM unnest(${sought}::text[]) AS value WHERE strpos(step, value) > 0)
          ORDER BY seq DESC LIMIT ${MENTIONING_STEPS}`
      : [];
  const rows = [...recent, ...mentioning].reverse();
  return { steps: rows.map(({ step }) => JSON.parse(step) as Step), actionIds: rows.map(({ id }) => id) };
}
