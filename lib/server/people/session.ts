import { parse } from "cookie";
import { decode } from "next-auth/jwt";
import type { Role } from "@/lib/domain/roles";
import { type Actor, unlimitedActor } from "../actor";
import type { App } from "../app";
import { sha256 } from "../digest";

/** What a session's token holds. The role is not in it, so that a change of role applies at once. */
export interface SessionClaims {
  sub: string;
  version: number;
  /** In milliseconds. next-auth would extend the token's own expiry each time it is used. */
  until: number;
}

export function claimsFor(user: { id: string; sessionVersion: number }, seconds: number): SessionClaims {
  return { sub: user.id, version: user.sessionVersion, until: Date.now() + seconds * 1000 };
}

/** Signing out ends all of a person's sessions, since a token that was copied would otherwise live on. */
export async function endSessions(app: App, { sub, version }: Partial<SessionClaims>): Promise<void> {
  if (sub)
    await app.db.user.updateMany({
      where: { id: sub, sessionVersion: version },
      data: { sessionVersion: { increment: 1 } },
    });
}

/** Browsers share cookies between ports, so each install has a name of its own. */
export function sessionCookieName(app: App): string {
  return `${app.url.startsWith("https:") ? "__Host-" : ""}sayso-${sha256(app.sessionSecret).slice(0, 8)}`;
}

export async function sessionActor(app: App, cookieHeader: string | null | undefined): Promise<Actor | null> {
  const token = parse(cookieHeader ?? "")[sessionCookieName(app)];
  const claims = await decode({ token, secret: app.sessionSecret }).catch(() => null);
  const user =
    claims?.sub && Number(claims.until) > Date.now() && (await app.db.user.findUnique({ where: { id: claims.sub } }));
  if (!user || user.disabledAt || user.sessionVersion !== claims.version) return null;
  return { ...unlimitedActor(user.id, user.email, user.role as Role), services: user.services };
}
