import { email as emailField } from "@/lib/contract/people";
import type { SignInProblem } from "@/lib/contract/session";
import { SYSTEM, unlimitedActor } from "../actor";
import type { Store } from "../app";
import { newId } from "../digest";
import { recordEvent } from "../events/record-event";
import type { OidcConfig } from "./oidc-config";
import { claimsFor, type SessionClaims } from "./session";

/** Groups are read only at sign-on, so this bounds how long a role outlives its group. */
const SESSION_SECONDS = 8 * 3600;

/** Finds or makes the account of a person whom the identity provider vouches for, with the role that their groups give. */
export function signOn(
  { db }: Store,
  oidc: OidcConfig,
  profile: Record<string, unknown>,
): Promise<SessionClaims | SignInProblem> {
  const subject = `${oidc.issuer} ${String(profile.sub)}`;
  const email = emailField.safeParse(profile.email).data;
  const groups = [profile[oidc.groupsClaim]].flat();
  const role = oidc.roles.find(([, names]) => names.some((name) => groups.includes(name)))?.[0];
  return db.$transaction(async (tx) => {
    const known = await tx.user.findUnique({ where: { subject } });
    if (!role) {
      if (known) {
        await tx.user.update({ where: { subject }, data: { sessionVersion: { increment: 1 }, passwordHash: null } });
        await recordEvent(tx, SYSTEM, { type: "user.lost_role", data: { id: known.id, email: known.email } });
      }
      return "no_role";
    }
    if (!email) return "no_email";
    const namesake = known ? null : await tx.user.findUnique({ where: { email } });
    // Anyone can claim an address at some providers.
    if (namesake && (namesake.subject !== null || profile.email_verified !== true)) return "email_taken";
    const before = known ?? namesake;
    if (before?.disabledAt) return "disabled";
    // From here on the provider decides who gets in, so a password would be a way around it.
    const user = before
      ? await tx.user.update({
          where: { id: before.id },
          data: { subject, role, passwordHash: null, sessionVersion: { increment: before.role === role ? 0 : 1 } },
        })
      : await tx.user.create({ data: { id: newId("usr"), email, subject, role } });
    await recordEvent(tx, unlimitedActor(user.id, user.email, role), {
      type: "user.signed_in",
      data: { with: "oidc", role, roleBefore: before?.role ?? null },
    });
    return claimsFor(user, SESSION_SECONDS);
  });
}
