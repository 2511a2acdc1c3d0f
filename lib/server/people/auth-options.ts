import type { NextAuthOptions, User } from "next-auth";
import Credentials from "next-auth/providers/credentials";
import type { OAuthConfig } from "next-auth/providers/oauth";
import type { SignInProblem } from "@/lib/contract/session";
import type { App } from "../app";
import { CALLER_HEADER } from "../http/caller-address";
import { log } from "../log";
import type { OidcConfig } from "./oidc-config";
import { endSessions, type SessionClaims, sessionCookieName } from "./session";
import { PASSWORD_SESSION_SECONDS, signInWithPassword } from "./sign-in";
import { signOn } from "./sign-on";

/** What our providers hand to next-auth's callbacks. */
interface Entrant extends User {
  result: SessionClaims | SignInProblem;
}

function oidcProvider(app: App, oidc: OidcConfig): OAuthConfig<Record<string, unknown>> {
  return {
    id: "oidc",
    name: oidc.name,
    type: "oauth",
    wellKnown: `${oidc.issuer}/.well-known/openid-configuration`,
    clientId: oidc.clientId,
    clientSecret: oidc.clientSecret,
    authorization: { params: { scope: oidc.scope } },
    idToken: true,
    checks: ["pkce", "state", "nonce"],
    userinfo: {
      // Some providers put groups in the ID token, and others only in the user info.
      async request({ client, tokens }) {
        const set = tokens as Exclude<Parameters<typeof client.userinfo>[0], string>;
        return { ...(client.issuer.metadata.userinfo_endpoint && (await client.userinfo(set))), ...set.claims() };
      },
    },
    profile: async (profile): Promise<Entrant> => ({
      id: String(profile.sub),
      result: await signOn(app, oidc, profile),
    }),
  };
}

export function authOptions(app: App): NextAuthOptions {
  const password = Credentials({
    credentials: { email: {}, password: {} },
    async authorize(given, { headers }): Promise<Entrant> {
      const result = await signInWithPassword(app, given ?? {}, String(headers?.[CALLER_HEADER]));
      // next-auth answers a thrown error with a 401, and passes its message on as the code.
      if (typeof result === "string") throw new Error(result);
      return { id: result.sub, result };
    },
  });
  return {
    secret: app.sessionSecret,
    session: { strategy: "jwt", maxAge: PASSWORD_SESSION_SECONDS },
    pages: { signIn: "/sign-in", error: "/sign-in" },
    cookies: {
      sessionToken: {
        name: sessionCookieName(app),
        options: { httpOnly: true, sameSite: "lax", path: "/", secure: app.url.startsWith("https:") },
      },
    },
    providers: app.config.oidc ? [password, oidcProvider(app, app.config.oidc)] : [password],
    callbacks: {
      signIn({ user }) {
        const { result } = user as Entrant;
        return typeof result === "string" ? `${app.url}/sign-in?error=${result}` : true;
      },
      jwt: ({ token, user }) => (user ? { ...((user as Entrant).result as SessionClaims) } : token),
    },
    events: { signOut: ({ token }) => endSessions(app, (token ?? {}) as Partial<SessionClaims>) },
    // Its own logger would print tokens.
    logger: {
      error: (code, detail) => log.warn({ code, err: "error" in detail ? detail.error : detail }, "Signing in failed."),
    },
  };
}
