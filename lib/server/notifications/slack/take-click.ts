import { z } from "zod";
import { SaysoError } from "@/lib/contract/errors";
import type { SlackTarget } from "@/lib/contract/notifications";
import type { Role } from "@/lib/domain/roles";
import { findAction } from "@/lib/server/actions/action-row";
import { decideAction } from "@/lib/server/actions/decide-action";
import { type Actor, SYSTEM, unlimitedActor } from "@/lib/server/actor";
import type { App } from "@/lib/server/app";
import { recordEvent } from "@/lib/server/events/record-event";
import { log } from "@/lib/server/log";
import { type Card, loadCard } from "../card";
import { targetOf } from "../stored-target";
import { cardMessage, messageOf, whyNoApproval } from "./blocks";
import { slackClient, slackFailure } from "./client";

const word = z.string().regex(/^[\w.-]{1,100}$/);
const blockAction = z.object({
  type: z.literal("block_actions"),
  user: z.object({ id: word }),
  container: z.object({ channel_id: word, message_ts: word }),
  actions: z.tuple([z.object({ action_id: z.enum(["approve", "deny"]), value: word })]),
});

/** Slack tells the member of an error unless it hears back within three seconds. */
const ACKNOWLEDGE_MS = 2_000;

/** Slack vouches for who clicked. What they may do is Sayso's to say, and is read afresh at each click. */
async function reviewerOf({ db }: App, memberId: string): Promise<Actor> {
  const member = await db.slackMember.findUnique({ where: { memberId } });
  const user = member && (await db.user.findUnique({ where: { id: member.userId } }));
  if (!user || user.disabledAt) {
    throw new SaysoError(
      "forbidden",
      `You are not linked to a reviewer in Sayso. An admin can link your member ID, ${memberId}, under Notifications.`,
    );
  }
  return { ...unlimitedActor(user.id, user.email, user.role as Role), services: user.services };
}

async function recordRefusal(app: App, card: Card, service: string, memberId: string, reason: string): Promise<void> {
  log.warn({ actionId: card.id, memberId }, "A click in Slack was refused.");
  await recordEvent(
    app.db,
    { ...SYSTEM, id: `slack:${memberId}`, name: `Slack member ${memberId}` },
    { type: "action.click_refused", service, actionId: card.id, data: { reason } },
  );
}

async function decide(app: App, payload: unknown, vouchesFor: (target: SlackTarget) => boolean): Promise<void> {
  const click = blockAction.safeParse(payload).data;
  if (!click) return;
  const [{ action_id: decision, value }] = click.actions;
  const [memberId, { channel_id: channel, message_ts: ts }] = [click.user.id, click.container];
  const delivery = await app.db.delivery.findUnique({ where: { id: value }, include: { destination: true } });
  const target = delivery && targetOf(app.config, delivery.destination);
  if (!delivery?.actionId || !delivery.digest || target?.kind !== "slack" || !vouchesFor(target))
    return log.warn({ memberId }, "Ignored a click in Slack on a message that is not known.");

  const action = await findAction(app.db, SYSTEM, "review", delivery.actionId);
  const card = await loadCard(app, action);
  const { chat } = slackClient(app.config, target.botToken);
  const tell = (call: Promise<unknown>): Promise<unknown> =>
    call.catch((error: unknown) => log.warn({ cause: slackFailure(error).message }, "A click was not answered."));
  try {
    if (!delivery.destination.enabled)
      throw new SaysoError("forbidden", "This channel is switched off in Sayso. Decide in the console.");
    const reviewer = await reviewerOf(app, memberId);
    const why = decision === "approve" && action.status === "pending" && whyNoApproval(card);
    if (why) throw new SaysoError("forbidden", why);
    await decideAction(app, reviewer, action.id, { decision, digest: delivery.digest });
  } catch (error) {
    const known = error instanceof SaysoError;
    if (!known) log.error({ err: error }, "A click in Slack failed.");
    else if (error.code === "forbidden") await recordRefusal(app, card, action.service, memberId, error.message);
    const words = known ? error.message.replace(/^digest: the/, "The") : "Sayso failed. Try again.";
    await tell(chat.postEphemeral({ channel, user: memberId, ...messageOf(`Your click did not count. ${words}`) }));
    // A message that was posted twice, or whose update failed, loses its buttons here.
    if (action.status !== "pending") await tell(chat.update({ channel, ts, ...cardMessage(card, "") }));
  }
}

/**
 * Acts on a payload that is known to come from Slack, for the destinations that `vouchesFor` accepts. Resolves when it
 * is time to acknowledge: once the decision is stored, or Slack would wait no longer. Never rejects.
 */
export function takeClick(app: App, payload: unknown, vouchesFor: (target: SlackTarget) => boolean): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, ACKNOWLEDGE_MS);
    void decide(app, payload, vouchesFor)
      .catch((error: unknown) => log.error({ err: error }, "A click in Slack failed."))
      .finally(() => {
        clearTimeout(timer);
        resolve();
      });
  });
}
