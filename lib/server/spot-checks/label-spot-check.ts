import { SaysoError } from "@/lib/contract/errors";
import type { SpotCheckLabel } from "@/lib/contract/spot-checks";
import { findAction, verdictOf } from "../actions/action-row";
import type { Actor } from "../actor";
import type { Store } from "../app";
import { databaseNow } from "../db/client";
import { recordEvent } from "../events/record-event";
import { lockService } from "../services/revise-service";
import { refitCalibration } from "./refit-calibration";

/** The first reviewer's label stands, and only they can correct it. */
export async function labelSpotCheck(
  store: Store,
  actor: Actor,
  id: string,
  { label }: SpotCheckLabel,
): Promise<SpotCheckLabel> {
  await store.db.$transaction(async (tx) => {
    const action = await findAction(tx, actor, "review", id);
    const { service, drawRate, model } = action;
    // Labels that people pick for themselves would be no random sample.
    if (drawRate === null) throw new SaysoError("conflict", "This action was not drawn as a spot check.");
    await lockService(tx, service);
    const earlier = await tx.spotCheck.findUnique({ where: { actionId: id } });
    if (earlier && earlier.byId !== actor.id)
      throw new SaysoError("conflict", `${earlier.by} has already labelled it.`);
    if (earlier?.label === label) return;

    const at = await databaseNow(tx);
    const { guard } = verdictOf(action).facts;
    const routed = action.wouldRoute ?? action.route;
    const pExecute = "scores" in guard ? guard.scores.execute : null;
    const copied = { service, actionAt: action.createdAt, drawRate, routed, model, pExecute };
    await tx.spotCheck.upsert({
      where: { actionId: id },
      create: { actionId: id, label, byId: actor.id, by: actor.name, at, ...copied },
      update: { label, at },
    });
    const data = { label, corrects: earlier?.label, drawRate, routed };
    await recordEvent(tx, actor, { type: "spot_check.labelled", at, service, actionId: id, data });
    await refitCalibration(tx, service);
  });
  return { label };
}
