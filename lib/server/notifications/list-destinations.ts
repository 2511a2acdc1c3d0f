import type { DestinationList, DestinationStatus } from "@/lib/contract/notifications";
import { type Actor, authorizeInstall } from "../actor";
import type { App } from "../app";
import type { Destination } from "../db/generated/client";
import { socketTokenOf } from "./stored-target";
import { viewDestination } from "./view-destination";

export const SLACK_CALLBACK_PATH = "/api/v1/slack/interactions";

async function statusOf({ config, db, notifier }: App, row: Destination, waiting: number): Promise<DestinationStatus> {
  const last = await db.delivery.findFirst({
    where: { destinationId: row.id, OR: [{ state: "sent" }, { error: { not: null } }] },
    orderBy: { at: "desc" },
  });
  const appToken = socketTokenOf(config, row);
  return {
    ...viewDestination(row),
    last: last && { at: last.at.toISOString(), error: last.error },
    waiting,
    socketProblem: appToken ? notifier.socketProblem(appToken) : null,
  };
}

export async function listDestinations(app: App, actor: Actor): Promise<DestinationList> {
  authorizeInstall(actor);
  const [rows, counts] = await Promise.all([
    app.db.destination.findMany({ orderBy: { createdAt: "asc" } }),
    app.db.delivery.groupBy({
      by: ["destinationId"],
      where: { state: "queued", dueAt: { lte: new Date() } },
      _count: true,
    }),
  ]);
  const waiting = new Map(counts.map(({ destinationId, _count }) => [destinationId, _count]));
  return {
    items: await Promise.all(rows.map((row) => statusOf(app, row, waiting.get(row.id) ?? 0))),
    slackCallbackUrl: app.url + SLACK_CALLBACK_PATH,
  };
}
