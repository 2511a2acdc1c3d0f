import type { IncomingMessage, ServerResponse } from "node:http";
import { type Actor, authorize, reachesService } from "../actor";
import type { App } from "../app";
import { authenticate } from "./authenticate";

const HEARTBEAT_MS = 10_000;
/** A reader this far behind is cut off; it reconnects and fetches afresh. */
const BACKLOG_BYTES = 1024 * 1024;

/** Sends the bus as server-sent events, until the reader leaves or loses the right to read. */
export async function streamChanges(
  app: App,
  reader: Actor,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  authorize(reader, "browse");
  if (response.destroyed) return;
  let actor = reader;
  const send = (text: string): void => {
    if (response.writableLength > BACKLOG_BYTES) response.destroy();
    else if (!response.writableEnded) response.write(text);
  };
  const end = (): void => void response.end();
  response.writeHead(200, {
    "content-type": "text/event-stream",
    "cache-control": "no-store, no-transform",
    "x-accel-buffering": "no",
  });
  send("retry: 1000\n\n");

  const unsubscribe = app.bus.subscribe((change) => {
    if (change.service === undefined || reachesService(actor, change.service))
      send(`data: ${JSON.stringify(change)}\n\n`);
  });
  const heartbeat = setInterval(() => {
    authenticate(app, request).then((current) => {
      actor = current;
      send("event: heartbeat\ndata: {}\n\n");
    }, end);
  }, HEARTBEAT_MS);
  app.closing.addEventListener("abort", end);
  response.once("close", () => {
    unsubscribe();
    clearInterval(heartbeat);
    app.closing.removeEventListener("abort", end);
  });
}
