import { email as emailField } from "@/lib/contract/people";
import type { SignInProblem } from "@/lib/contract/session";
import type { Role } from "@/lib/domain/roles";
import { unlimitedActor } from "../actor";
import type { Store } from "../app";
import type { Db } from "../db/client";
import type { User } from "../db/generated/client";
import { recordEvent } from "../events/record-event";
import { passwordMatches } from "./password";
import { claimsFor, type SessionClaims } from "./session";
import { admitTry, forgiveTry } from "./throttle";

export const PASSWORD_SESSION_SECONDS = 7 * 24 * 3600;

/** The one place where a password is tried, so that every try is throttled. */
export async function tryPassword(
  db: Db,
  email: string,
  password: string,
  address: string,
): Promise<User | SignInProblem> {
  if (!(await admitTry(db, email, address))) return "throttled";
  const user = await db.user.findUnique({ where: { email } });
  if (!(await passwordMatches(password, user?.passwordHash)) || !user) return "CredentialsSignin";
  await forgiveTry(db, email, address);
  return user.disabledAt ? "disabled" : user;
}

export async function signInWithPassword(
  { db }: Store,
  given: { email?: unknown; password?: unknown },
  address: string,
): Promise<SessionClaims | SignInProblem> {
  const email = emailField.safeParse(given.email).data;
  if (!email || typeof given.password !== "string") return "CredentialsSignin";
  const user = await tryPassword(db, email, given.password, address);
  if (typeof user === "string") return user;
  await recordEvent(db, unlimitedActor(user.id, user.email, user.role as Role), {
    type: "user.signed_in",
    data: { with: "password" },
  });
  return claimsFor(user, PASSWORD_SESSION_SECONDS);
}
