import type { Action } from "@/lib/contract/actions";
import { SaysoError } from "@/lib/contract/errors";
import { reason } from "@/lib/domain/routing";
import { maskText } from "@/lib/domain/secrets";
import { ASK_SECONDS, secondsAfter } from "@/lib/domain/status";
import { wordRoute } from "@/lib/domain/wording";
import type { Actor } from "../actor";
import type { App } from "../app";
import { newId } from "../digest";
import { recordEvent } from "../events/record-event";
import { callOf, lockAction, verdictOf } from "./action-row";
import { announce } from "./change-status";
import { storeAction } from "./store-action";
import { viewAction } from "./view-action";

/** Makes a new Ask of a wrongly refused action. The refused one keeps its route. */
export async function reopenAction(app: App, actor: Actor, id: string, why: string): Promise<Action> {
  const reopened = await app.db.$transaction(async (tx) => {
    const { action, now } = await lockAction(tx, actor, "administer", id);
    if (action.status !== "refused")
      throw new SaysoError("conflict", `Only a refused action can be reopened, and this one is ${action.status}.`);
    if (action.outcomeAt) throw new SaysoError("conflict", "This action was reported as run, although it was refused.");
    const earlier = await tx.action.findUnique({ where: { reopensId: id }, select: { id: true } });
    if (earlier) throw new SaysoError("conflict", "This action has already been reopened.", earlier);

    const { verdict: _, ...refused } = await tx.action.findUniqueOrThrow({
      where: { id },
      omit: { seq: true, idempotencyKey: true, requestDigest: true, drawRate: true },
    });
    const verdict = verdictOf(action);
    const cause = reason("reopened", {
      text: `${actor.name} reopened a refused action: ${maskText(why)}`,
      actionId: id,
    });
    await recordEvent(tx, actor, {
      type: "action.reopened",
      at: now,
      service: action.service,
      actionId: id,
      data: { reason: maskText(why) },
    });
    return storeAction(
      app,
      tx,
      actor,
      {
        ...refused,
        id: newId("act"),
        reopensId: id,
        createdAt: now,
        route: "ask",
        cause: cause.code,
        status: "pending",
        expiresAt: secondsAfter(now, ASK_SECONDS),
      },
      {
        ...verdict,
        reasons: [cause, ...verdict.reasons],
        ...wordRoute({ route: "ask", reasons: [cause] }, callOf(action), {}),
      },
      { run: action.run, account: action.account },
    );
  });
  announce(app, reopened);
  return viewAction(app, reopened);
}
