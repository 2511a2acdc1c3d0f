import type { IncomingMessage } from "node:http";
import { SaysoError } from "@/lib/contract/errors";
import { bearerToken, sameSecret } from "@/lib/guard/transport";
import { type Actor, OWNER } from "../actor";
import type { App } from "../app";
import { keyActor } from "../keys/key-actor";
import { sessionActor } from "../people/session";

/** A browser sends its cookies along for any site's page, but it also names that site. */
function requireOwnOrigin(app: App, { method, headers }: IncomingMessage): void {
  const { origin, host } = headers;
  if (method === "GET" || origin === undefined) return;
  if (origin === new URL(app.url).origin || (URL.canParse(origin) && new URL(origin).host === host)) return;
  throw new SaysoError(
    "forbidden",
    "This request comes from another site. If Sayso is behind a proxy, set SAYSO_PUBLIC_URL.",
  );
}

export async function authenticate(app: App, request: IncomingMessage): Promise<Actor> {
  const key = bearerToken(request);
  if (key !== undefined) {
    const actor = sameSecret(key, app.ownerToken) ? OWNER : await keyActor(app.db, key);
    if (!actor) throw new SaysoError("unauthenticated", "This key is unknown, or has been revoked.");
    return actor;
  }
  const person = await sessionActor(app, request.headers.cookie);
  if (!person) throw new SaysoError("unauthenticated", "Sign in, or send a key as `Authorization: Bearer KEY`.");
  requireOwnOrigin(app, request);
  return person;
}
