import { email as emailField } from "@/lib/contract/people";
import type { App } from "../app";
import { passwordMatches } from "./password";
import type { SessionClaims } from "./session";

/** Null unless the address and the password belong together. */
export async function signInWithPassword(app: App, address: unknown, password: unknown): Promise<SessionClaims | null> {
  const email = emailField.safeParse(address).data;
  if (!email || typeof password !== "string") return null;
  const user = await app.db.user.findUnique({ where: { email } });
  const matches = await passwordMatches(password, user?.passwordHash);
  return user && matches && !user.disabledAt ? { sub: user.id, version: user.sessionVersion } : null;
}
