import { type Reach, type Rules, reachOf } from "@/lib/domain/calibration/reach";
import { verdictOf } from "../actions/action-row";
import type { Db } from "../db/client";

/** Calibration rests on the latest checks, up to this many of a kind. */
export const MOST_CHECKS = 2_000;

export interface CheckedUnder {
  service: string;
  model: string | null;
  rules: Rules;
}

/** How τ bears on one model's checked actions, newest first: those that needed a person, or those that did not. */
export async function loadChecks(
  db: Db,
  { service, model, rules }: CheckedUnder,
  kind: "needed" | "couldRun",
  most = MOST_CHECKS,
): Promise<Reach[]> {
  const rows = await db.$queryRaw<{ verdict: string }[]>`
    SELECT (SELECT verdict FROM "Action" WHERE id = "actionId") FROM "SpotCheck"
    WHERE service = ${service} AND model IS NOT DISTINCT FROM ${model}::text AND "pExecute" IS NOT NULL
      AND (label = 'execute') = ${kind === "couldRun"}
    ORDER BY "actionAt" DESC LIMIT ${most}`;
  return rows.map((row) => reachOf(verdictOf(row).facts, rules));
}
