import { fitCalibration } from "@/lib/domain/calibration/chance";
import type { Tx } from "../db/client";
import { MOST_CHECKS } from "./load-checks";

/** Fits the budget's p for the model of the newest checked action. Call it with the service locked. */
export async function refitCalibration(tx: Tx, service: string): Promise<void> {
  const latest = await tx.spotCheck.findMany({
    where: { service, model: { not: null } },
    select: { model: true, pExecute: true, label: true },
    orderBy: { actionAt: "desc" },
    take: MOST_CHECKS,
  });
  const model = latest[0]?.model;
  if (!model) return;
  const checks = latest
    .filter((check) => check.model === model)
    .map(({ pExecute, label }) => ({ pExecute: pExecute ?? 0, couldRun: label === "execute" }));
  const fitted = fitCalibration(model, checks);
  if (!fitted) return;
  await tx.service.updateMany({
    where: { name: service },
    data: { calibration: JSON.stringify(fitted), calibrationVersion: { increment: 1 } },
  });
}
