import type { ActionSummary } from "@/lib/contract/action-list";
import type { OutcomeFlag } from "@/lib/contract/actions";
import { headlineOf } from "@/lib/domain/headline";
import { isPermanent } from "@/lib/domain/retyping";
import type { Route } from "@/lib/domain/scores";
import type { Status } from "@/lib/domain/status";
import { shorten } from "@/lib/domain/wording";
import type { Prisma } from "../db/generated/client";
import { callOf, verdictOf } from "./action-row";

export const SUMMARY_ROW = {
  select: {
    id: true,
    seq: true,
    createdAt: true,
    agent: true,
    service: true,
    tool: true,
    args: true,
    proposedArgs: true,
    verdict: true,
    status: true,
    wouldRoute: true,
    endorsedBy: true,
    decidedBy: true,
    flags: true,
  },
} as const satisfies Prisma.ActionDefaultArgs;

export function summariseAction(row: Prisma.ActionGetPayload<typeof SUMMARY_ROW>): ActionSummary {
  const { rationale, askedByAgent, reasons, assessment } = verdictOf(row);
  return {
    id: row.id,
    createdAt: row.createdAt.toISOString(),
    agent: row.agent,
    service: row.service,
    tool: row.tool,
    status: row.status as Status,
    wouldRoute: (row.wouldRoute as Route | null) ?? undefined,
    endorsedBy: row.endorsedBy,
    headline: headlineOf(callOf(row)),
    reason: shorten((askedByAgent && reasons[0]?.text) || rationale, 200),
    permanent: isPermanent(assessment),
    decidedBy: row.decidedBy,
    edited: row.proposedArgs !== null,
    flags: row.flags as OutcomeFlag[],
  };
}
