import { SaysoError } from "@/lib/contract/errors";
import type { User } from "@/lib/contract/people";
import type { SetupRequest } from "@/lib/contract/session";
import { sameSecret } from "@/lib/guard/transport";
import { OWNER } from "../actor";
import type { App, Store } from "../app";
import type { Tx } from "../db/client";
import { installSecret } from "../db/install-secret";
import { insertUser } from "./add-user";
import { hashPassword } from "./password";

const TOKEN = "setup-token";

export async function needsFirstAdmin(db: Tx): Promise<boolean> {
  return (await db.user.count({ where: { role: "admin", disabledAt: null } })) === 0;
}

/** The one-time link that creates the first admin, or null once there is one. */
export async function setupLink(app: App): Promise<string | null> {
  if (await needsFirstAdmin(app.db)) return `${app.url}/setup?token=${await installSecret(app.db, TOKEN)}`;
  await app.db.setting.deleteMany({ where: { name: TOKEN } });
  return null;
}

export async function createFirstAdmin(store: Store, { token, email, password }: SetupRequest): Promise<User> {
  const spent = new SaysoError(
    "forbidden",
    "This link is wrong, or has been used. Sayso prints the right one as it starts, until an admin exists.",
  );
  const expected = await store.db.setting.findUnique({ where: { name: TOKEN } });
  if (!expected || !sameSecret(token, expected.value)) throw spent;
  const passwordHash = await hashPassword(password);
  return store.db.$transaction(async (tx) => {
    const { count } = await tx.setting.deleteMany({ where: expected });
    if (count === 0 || !(await needsFirstAdmin(tx))) throw spent;
    return insertUser(tx, OWNER, { email, role: "admin", services: [] }, passwordHash);
  });
}
