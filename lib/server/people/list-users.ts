import type { Person } from "@/lib/contract/people";
import { type Actor, authorizeInstall } from "../actor";
import type { Store } from "../app";
import type { User as UserRow } from "../db/generated/client";

export function viewPerson({ id, email, role, services, createdAt, disabledAt }: UserRow): Person {
  const disabled = disabledAt !== null;
  return { id, email, role: role as Person["role"], services, createdAt: createdAt.toISOString(), disabled };
}

export async function listUsers({ db }: Store, actor: Actor): Promise<{ items: Person[] }> {
  authorizeInstall(actor);
  const rows = await db.user.findMany({ orderBy: { email: "asc" } });
  return { items: rows.map(viewPerson) };
}
