import { randomUUID } from "node:crypto";
import pg from "pg";
import type { Change } from "@/lib/contract/changes";
import { connectionOptions } from "../db/postgres";
import { log } from "../log";
import type { Bus } from "./bus";

const CHANNEL = "sayso_changes";
const RECONNECT_MS = 1_000;

/** Carries the bus between servers with LISTEN and NOTIFY. Returns the function that stops it. */
export function relayThroughPostgres(bus: Bus, url: string): () => Promise<void> {
  const origin = randomUUID();
  const outbox: string[] = [];
  let client: pg.Client;
  let listening = false;
  let sending: Promise<void> | undefined;
  let stopped = false;
  let retry: NodeJS.Timeout | undefined;

  const receive = ({ payload = "" }: pg.Notification): void => {
    try {
      const message = JSON.parse(payload) as { origin: string; change: Change };
      if (message.origin !== origin) bus.publish(message.change, false);
    } catch (error) {
      log.warn({ err: error }, "Ignored a notification that is not Sayso's.");
    }
  };
  const listen = (): void => {
    const next = new pg.Client({ ...connectionOptions(url), application_name: "sayso-listener" });
    client = next;
    next.on("notification", receive);
    next.on("error", () => void next.end());
    next.once("end", () => {
      listening = false;
      if (!stopped) retry = setTimeout(listen, RECONNECT_MS);
    });
    next
      .connect()
      .then(() => next.query(`LISTEN ${CHANNEL}`))
      .then(
        () => {
          listening = true;
        },
        () => next.end(),
      );
  };
  // One statement takes all that gathered during the last one, since NOTIFY locks the whole database as it commits.
  const send = async (): Promise<void> => {
    while (outbox.length > 0) {
      await client
        .query("SELECT pg_notify($1, payload) FROM unnest($2::text[]) AS payload", [CHANNEL, outbox.splice(0)])
        .catch(() => {});
    }
    sending = undefined;
  };

  listen();
  const unsubscribe = bus.subscribe((change, fromHere) => {
    if (!fromHere || !listening) return;
    outbox.push(JSON.stringify({ origin, change }));
    sending ??= send();
  });
  return async () => {
    stopped = true;
    clearTimeout(retry);
    unsubscribe();
    await sending;
    await client.end();
  };
}
