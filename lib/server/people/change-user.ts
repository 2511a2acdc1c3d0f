import { SaysoError } from "@/lib/contract/errors";
import type { Person, PersonChange } from "@/lib/contract/people";
import { type Actor, authorizeInstall } from "../actor";
import type { Store } from "../app";
import type { Tx } from "../db/client";
import { recordEvent } from "../events/record-event";
import { viewPerson } from "./list-users";
import { hashPassword } from "./password";

/** An admin who is limited to services cannot manage people, so does not count. */
function countFullAdmins(tx: Tx): Promise<number> {
  return tx.user.count({ where: { role: "admin", disabledAt: null, services: { isEmpty: true } } });
}

export async function changeUser(
  { db }: Store,
  actor: Actor,
  id: string,
  { role, services, password, disabled }: PersonChange,
): Promise<Person> {
  authorizeInstall(actor);
  const passwordHash = password === undefined ? undefined : await hashPassword(password);
  return db.$transaction(async (tx) => {
    // One change at a time, or two admins who demote each other would each see the other remain.
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('change-user'))`;
    const before = await tx.user.findUnique({ where: { id } });
    if (!before) throw new SaysoError("not_found", "There is no such person.");
    const admins = await countFullAdmins(tx);
    const signedOut = password !== undefined || disabled || (role !== undefined && role !== before.role);
    const after = await tx.user.update({
      where: { id },
      data: {
        role,
        services,
        passwordHash,
        ...(disabled !== undefined && { disabledAt: disabled ? (before.disabledAt ?? new Date()) : null }),
        ...(signedOut && { sessionVersion: { increment: 1 } }),
      },
    });
    if (admins > 0 && (await countFullAdmins(tx)) === 0) {
      throw new SaysoError("conflict", `${before.email} is the last admin of all services. Make another one first.`);
    }
    const person = viewPerson(after);
    await recordEvent(tx, actor, { type: "user.changed", data: { ...person, passwordReset: password !== undefined } });
    return person;
  });
}
