import type { NextAuthOptions } from "next-auth";
import Credentials from "next-auth/providers/credentials";
import type { App } from "../app";
import { sessionCookieName } from "./session";
import { signInWithPassword } from "./sign-in";

const SESSION_SECONDS = 7 * 24 * 3600;

export function authOptions(app: App): NextAuthOptions {
  return {
    secret: app.sessionSecret,
    session: { strategy: "jwt", maxAge: SESSION_SECONDS },
    pages: { signIn: "/sign-in", error: "/sign-in" },
    cookies: {
      sessionToken: {
        name: sessionCookieName(app),
        options: { httpOnly: true, sameSite: "lax", path: "/", secure: app.url.startsWith("https:") },
      },
    },
    providers: [
      Credentials({
        credentials: { email: {}, password: {} },
        async authorize(credentials) {
          const claims = await signInWithPassword(app, credentials?.email, credentials?.password);
          return claims && { id: claims.sub, version: claims.version };
        },
      }),
    ],
    callbacks: {
      jwt: ({ token, user }) => (user && "version" in user ? { sub: user.id, version: user.version } : token),
    },
  };
}
