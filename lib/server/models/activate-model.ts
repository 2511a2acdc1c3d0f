import { SaysoError } from "@/lib/contract/errors";
import { type Actor, authorizeInstall } from "../actor";
import type { Store } from "../app";
import { recordEvent } from "../events/record-event";
import { forgetActiveHeads } from "./active-heads";

/** Makes one model the active one. Null rolls back to the shipped heads. */
export async function activateModel({ db }: Store, actor: Actor, id: string | null): Promise<{ id: string | null }> {
  authorizeInstall(actor);
  await db.$transaction(async (tx) => {
    if (id !== null && (await tx.siteModel.count({ where: { id } })) === 0) {
      throw new SaysoError("not_found", `There is no model ${id}.`);
    }
    // One statement over every row, so that two activations at once cannot both stand.
    await tx.$executeRaw`UPDATE "SiteModel" SET active = (id IS NOT DISTINCT FROM ${id}::text)`;
    await recordEvent(tx, actor, { type: "model.activated", data: { id } });
  });
  forgetActiveHeads(db);
  return { id };
}
