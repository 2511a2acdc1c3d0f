import type { DestinationKind } from "@/lib/contract/notifications";
import { secondsAfter } from "@/lib/domain/status";
import { ACTION_ROW, type ActionRow } from "../actions/action-row";
import { isOverdue } from "../actions/change-status";
import { SYSTEM } from "../actor";
import type { App } from "../app";
import { databaseNow, type Tx } from "../db/client";
import type { Delivery, Destination } from "../db/generated/client";
import { recordEvent } from "../events/record-event";
import { log } from "../log";
import { loadCard } from "./card";
import { type AskMessage, type Receipt, SendFailure } from "./message";
import { addJobs, queueOn } from "./queue";
import { OPENING_EVENTS, queueChange } from "./queue-deliveries";
import { sendMessage } from "./send-message";
import { shownTarget } from "./stored-target";

/** With the queue's back-off, the last of them comes three to six hours after the first. */
const MOST_ATTEMPTS = 12;
/** A destination that names a time to come back is obeyed up to this, and for a day in all. */
const LONGEST_WAIT_SECONDS = 3_600;
const PATIENCE_SECONDS = 24 * 3_600;
/** Its other messages wait too, but not so long that mending its address would seem to do nothing. */
const LONGEST_PAUSE_SECONDS = 60;
/** Slack takes about one post a second in a channel. */
const PAUSE_SECONDS: Record<DestinationKind, number> = { slack: 1, mail: 0, webhook: 0 };

type Claimed = Delivery & { destination: Destination };

/** Whether it is still worth sending. A program hears of every Ask; people only of those that they can decide. */
function isWanted({ event, destination }: Claimed, action: ActionRow, opened: boolean): boolean {
  const redraws = destination.kind === "slack" && event === "close";
  if (!destination.enabled && !redraws) return false;
  if (!opened && !OPENING_EVENTS.includes(event)) return false;
  if (event === "close" || (event === "ask" && destination.kind === "webhook")) return true;
  return action.status === "pending" && !isOverdue(action, new Date());
}

async function finish(tx: Tx, { id, destinationId }: Claimed, data: Partial<Delivery>): Promise<void> {
  await tx.delivery.updateMany({ where: { id }, data });
  await (await queueOn(tx)).deleteJob(destinationId, id);
}

/** If the Ask changed while its message was on the way, whoever changed it saw nothing to follow up. */
async function recordSent(tx: Tx, delivery: Claimed, shown: ActionRow, { ref, warning }: Receipt): Promise<void> {
  const [action] = await tx.$queryRaw<Pick<ActionRow, "id" | "status" | "digest" | "endorsedBy">[]>`
    SELECT id, status, digest, "endorsedBy" FROM "Action" WHERE id = ${shown.id} FOR SHARE`;
  const now = await databaseNow(tx);
  await finish(tx, delivery, { state: "sent", at: now, ref, error: warning ?? null });
  if (!action || delivery.event === "close" || delivery.event === "reminder") return;
  if (action.status !== "pending" || action.digest !== delivery.digest || action.endorsedBy !== shown.endorsedBy)
    await queueChange(tx, action, [delivery.destination], now);
}

async function switchOff(tx: Tx, { id, name, version }: Destination, reason: string): Promise<void> {
  // An admin may have given it another address since.
  const data = { enabled: false, version: { increment: 1 } };
  const { count } = await tx.destination.updateMany({ where: { id, version }, data });
  if (count > 0) await recordEvent(tx, SYSTEM, { type: "destination.switched_off", data: { id, name, reason } });
}

/** Returns the seconds that the destination asked to be left alone. */
async function recordFailure(tx: Tx, delivery: Claimed, { message, advice }: SendFailure): Promise<number> {
  const { id, destinationId, attempts, dueAt } = delivery;
  const at = await databaseNow(tx);
  if (advice.after !== undefined && at < secondsAfter(dueAt, PATIENCE_SECONDS)) {
    const seconds = Math.min(advice.after, LONGEST_WAIT_SECONDS);
    await finish(tx, delivery, { at, error: message });
    await addJobs(tx, [{ ...delivery, dueAt: secondsAfter(at, seconds) }]);
    return Math.min(seconds, LONGEST_PAUSE_SECONDS);
  }
  if (advice.gone) await switchOff(tx, delivery.destination, message);
  if (advice.final || advice.gone || attempts >= MOST_ATTEMPTS) {
    await finish(tx, delivery, { state: "failed", at, error: message });
  } else {
    await tx.delivery.updateMany({ where: { id }, data: { at, error: message } });
    await (await queueOn(tx)).fail(destinationId, id);
  }
  return 0;
}

/** Tries the delivery of a fetched job. Returns the seconds to leave its destination alone afterwards. */
export async function attemptDelivery(app: App, destinationId: string, id: string): Promise<number> {
  const { db } = app;
  // Its buttons stay bound to the arguments of the first try, which may have arrived although it seemed to fail.
  const claimed = await db.$executeRaw`
    UPDATE "Delivery" d SET attempts = attempts + 1, digest = coalesce(d.digest, a.digest)
    FROM "Action" a WHERE d.id = ${id} AND state = 'queued' AND a.id = d."actionId"`;
  const delivery = claimed > 0 ? await db.delivery.findUnique({ where: { id }, include: { destination: true } }) : null;
  const action =
    delivery?.actionId && (await db.action.findUnique({ where: { id: delivery.actionId }, ...ACTION_ROW }));
  if (!delivery || !action) {
    // It was sent already or called off, or retention has deleted its action.
    await db.delivery.deleteMany({ where: { id, state: "queued" } });
    await (await queueOn(db)).deleteJob(destinationId, id);
    return 0;
  }
  // The destination is locked before its delivery, in the order in which deleting it takes them.
  const record = <Result>(work: (tx: Tx) => Promise<Result>, gone: Result): Promise<Result> =>
    db.$transaction(async (tx) => {
      const found = await tx.$queryRaw<
        unknown[]
      >`SELECT id FROM "Destination" WHERE id = ${destinationId} FOR KEY SHARE`;
      return found.length > 0 ? work(tx) : gone;
    });

  const opener = await db.delivery.findFirst({
    where: { actionId: action.id, destinationId, event: { in: OPENING_EVENTS }, state: "sent" },
  });
  if (!isWanted(delivery, action, opener !== null)) {
    await record((tx) => finish(tx, delivery, { state: "skipped", attempts: delivery.attempts - 1 }), undefined);
    return 0;
  }
  const { destination } = delivery;
  const event = delivery.event as AskMessage["event"];
  const result = await loadCard(app, action).then(
    (card) =>
      sendMessage(app.config, destination, { id, event, at: delivery.dueAt, card, opener: opener?.ref ?? null }),
    (error: Error) => new SendFailure(`Sayso could not read the action (${error.name}).`),
  );
  if (result instanceof SendFailure) {
    log.warn({ destinationId, deliveryId: id, cause: result.message }, "A notification was not delivered.");
    return record((tx) => recordFailure(tx, delivery, result), 0);
  }
  await record((tx) => recordSent(tx, delivery, action, result), undefined);
  return PAUSE_SECONDS[shownTarget(destination).kind];
}
