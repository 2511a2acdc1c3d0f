import type { NewSiteModel } from "@/lib/contract/models";
import { type Actor, authorizeInstall } from "../actor";
import type { Store } from "../app";
import { recordEvent } from "../events/record-event";

/** Stores fitted heads, inactive. The same decisions give the same id, so training twice stores one model. */
export async function addModel({ db }: Store, actor: Actor, model: NewSiteModel): Promise<{ id: string }> {
  authorizeInstall(actor);
  const { id, base, report } = model;
  await db.$transaction(async (tx) => {
    const data = { ...model, report: JSON.stringify(report), createdBy: actor.name };
    const { count } = await tx.siteModel.createMany({ data, skipDuplicates: true });
    if (count > 0) await recordEvent(tx, actor, { type: "model.added", data: { id, base, report } });
  });
  return { id };
}
