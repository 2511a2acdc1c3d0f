import { SaysoError } from "@/lib/contract/errors";
import { type Me, type PasswordChange, signInProblem } from "@/lib/contract/session";
import { type Actor, authorize } from "../actor";
import type { Store } from "../app";
import { recordEvent } from "../events/record-event";
import { hashPassword } from "./password";
import { tryPassword } from "./sign-in";

export async function changePassword(
  { db }: Store,
  actor: Actor,
  { current, password }: PasswordChange,
  address: string,
): Promise<Me> {
  authorize(actor, "browse");
  const { id, name, role, services } = actor;
  if (!(await db.user.findUnique({ where: { id } }))?.passwordHash) {
    throw new SaysoError(
      "conflict",
      "There is no password to change: this is a key, or an account of your identity provider.",
    );
  }
  const tried = await tryPassword(db, name, current, address);
  if (tried === "throttled") throw new SaysoError("too_fast", signInProblem(tried));
  if (typeof tried === "string") throw new SaysoError("invalid", "current: that is not your password");
  const passwordHash = await hashPassword(password);
  await db.$transaction(async (tx) => {
    await tx.user.update({ where: { id }, data: { passwordHash, sessionVersion: { increment: 1 } } });
    await recordEvent(tx, actor, { type: "user.password_changed" });
  });
  return { id, name, role, services };
}
