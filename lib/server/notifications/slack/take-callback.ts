import { createHmac } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";
import { SaysoError } from "@/lib/contract/errors";
import { readJson } from "@/lib/contract/exact-json";
import type { Target } from "@/lib/contract/notifications";
import { sameSecret } from "@/lib/guard/transport";
import type { App } from "@/lib/server/app";
import { targetOf } from "../stored-target";

const OLDEST_SECONDS = 5 * 60;

function isSigned(secret: string, headers: IncomingHttpHeaders, body: Buffer): boolean {
  const time = String(headers["x-slack-request-timestamp"]);
  const expected = createHmac("sha256", secret).update(`v0:${time}:`).update(body).digest("hex");
  const isFresh = Math.abs(Date.now() / 1000 - Number(time)) <= OLDEST_SECONDS;
  return isFresh && sameSecret(`v0=${expected}`, String(headers["x-slack-signature"]));
}

/** A Slack app has one address for all its channels, and its signature speaks only for the destinations that use it. */
export async function takeCallback(app: App, headers: IncomingHttpHeaders, body: Buffer): Promise<void> {
  const signedFor = (target: Target | null): boolean =>
    target?.kind === "slack" &&
    target.buttons === "callback" &&
    target.signingSecret !== undefined &&
    isSigned(target.signingSecret, headers, body);
  const destinations = await app.db.destination.findMany({ where: { kind: "slack" } });
  if (!destinations.some((row) => signedFor(targetOf(app.config, row))))
    throw new SaysoError("unauthenticated", "This is not signed by a Slack app that Sayso knows, or is too old.");
  const payload = readJson(new URLSearchParams(body.toString()).get("payload") ?? "{}");
  await (await import("./take-click")).takeClick(app, payload, signedFor);
}
