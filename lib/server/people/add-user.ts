import { SaysoError } from "@/lib/contract/errors";
import type { NewUser, User } from "@/lib/contract/people";
import { type Actor, authorizeInstall } from "../actor";
import type { Store } from "../app";
import type { Tx } from "../db/client";
import { newId } from "../digest";
import { recordEvent } from "../events/record-event";
import { hashPassword } from "./password";

export async function insertUser(
  tx: Tx,
  actor: Actor,
  person: Omit<User, "id">,
  passwordHash: string | null,
): Promise<User> {
  const user = { id: newId("usr"), ...person };
  const { count } = await tx.user.createMany({ data: { ...user, passwordHash }, skipDuplicates: true });
  if (count === 0) throw new SaysoError("conflict", `email: ${user.email} already has an account.`);
  await recordEvent(tx, actor, { type: "user.added", data: user });
  return user;
}

export async function addUser(store: Store, actor: Actor, { password, ...person }: NewUser): Promise<User> {
  authorizeInstall(actor);
  const passwordHash = await hashPassword(password);
  return store.db.$transaction((tx) => insertUser(tx, actor, person, passwordHash));
}
