import { memoryDraft } from "@/lib/contract/memory";
import { PERSON_ROLES } from "@/lib/domain/roles";
import { type Actor, OWNER, unlimitedActor } from "@/lib/server/actor";
import type { App } from "@/lib/server/app";
import { newSecret } from "@/lib/server/digest";
import { createKey } from "@/lib/server/keys/create-key";
import { addMemory } from "@/lib/server/memory/add-memory";
import { addUser } from "@/lib/server/people/add-user";
import { applyPack } from "@/lib/server/reversibility/packs";
import { changeService } from "@/lib/server/services/change-service";

export const SAMPLE_ADMIN = unlimitedActor("sample-admin", "sample-admin", "admin");

/** Billing checks every action, so that its τ has enough labels to be certified. */
const SERVICES = [
  { name: "billing", pack: "payments", budget: { run: 250, day: 5_000 }, spotCheckRate: 1 },
  { name: "mail", pack: "mail", budget: { run: 500, day: 5_000 }, spotCheckRate: 0.5 },
  { name: "repo", pack: "coding", budget: { run: 500, day: 5_000 }, spotCheckRate: 0.5 },
];

export async function addPeople(app: App): Promise<{ role: string; email: string; password: string }[]> {
  return Promise.all(
    PERSON_ROLES.map(async (role) => {
      const person = { role, email: `${role}@example.com`, password: newSecret().replace(/\W|_/g, "").slice(0, 14) };
      await addUser(app, OWNER, { ...person, services: [] });
      return person;
    }),
  );
}

export async function addAgent(app: App, name: string): Promise<{ key: string; actor: Actor }> {
  const { id, key } = await createKey(app, OWNER, { name, role: "agent", services: [], personas: [] });
  return { key, actor: unlimitedActor(id, name, "agent") };
}

export async function addServices(app: App): Promise<void> {
  for (const { name, pack, ...settings } of SERVICES) {
    await applyPack(app, SAMPLE_ADMIN, name, { pack });
    await changeService(app, SAMPLE_ADMIN, name, settings);
  }
  const note = memoryDraft.parse({ kind: "note", text: "Never forward our mail to an address outside the shop." });
  await addMemory(app, SAMPLE_ADMIN, "office", note);
}
