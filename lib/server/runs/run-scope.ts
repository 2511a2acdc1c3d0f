import { SaysoError } from "@/lib/contract/errors";
import { type Actor, serviceScope } from "../actor";
import type { Tx } from "../db/client";
import type { Prisma, Run } from "../db/generated/client";
import { derivedId } from "../digest";

export function personaScope({ personas }: Actor): Prisma.ActionWhereInput {
  return personas.length > 0 ? { persona: { in: personas } } : {};
}

/** A run may span services and personas, and a limited actor sees only its own part. */
export function visibleActions(actor: Actor, service?: string): Prisma.ActionWhereInput {
  return { ...serviceScope(actor, service), ...personaScope(actor) };
}

/** By id. An agent finds only its own runs, and may also name one as it does when it submits. */
export async function findRun(tx: Tx, actor: Actor, idOrName: string): Promise<Run> {
  const which =
    actor.role === "agent"
      ? { id: { in: [idOrName, derivedId("run", actor.id, idOrName)] }, agentId: actor.id }
      : { id: idOrName };
  const run = await tx.run.findFirst({ where: { ...which, actions: { some: visibleActions(actor) } } });
  if (!run) throw new SaysoError("not_found", "There is no such run.");
  return run;
}
