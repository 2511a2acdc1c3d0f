import { readArgs } from "@/lib/contract/exact-json";
import type { BlindAction, SpotCheckFilter, SpotCheckQueue } from "@/lib/contract/spot-checks";
import { loadSnapshot } from "../actions/load-snapshot";
import { type Actor, authorize } from "../actor";
import type { Store } from "../app";
import type { Db } from "../db/client";
import { Prisma } from "../db/generated/client";

interface Drawn extends Pick<BlindAction["action"], "id" | "agent" | "persona"> {
  seq: bigint;
  createdAt: Date;
  args: string;
}

function unlabelled({ services, personas }: Actor, service?: string): Prisma.Sql {
  const within = service === undefined ? services : [service];
  return Prisma.sql`
    FROM "Action" a WHERE "drawRate" IS NOT NULL AND NOT EXISTS (SELECT FROM "SpotCheck" WHERE "actionId" = a.id)
    ${within.length > 0 ? Prisma.sql`AND service = ANY(${within}::text[])` : Prisma.empty}
    ${personas.length > 0 ? Prisma.sql`AND persona = ANY(${personas}::text[])` : Prisma.empty}`;
}

async function blind(db: Db, { id, agent, persona, createdAt, args }: Drawn): Promise<BlindAction> {
  const { service, action, ...read } = (await loadSnapshot(db, id)).snapshot;
  const { tool, description, schema } = action;
  const proposed = { id, createdAt: createdAt.toISOString(), agent, service, persona, tool, args: readArgs(args) };
  return { action: proposed, ...read, description, schema };
}

/** Drawn actions that nobody has labelled, whatever their route: leaving any kind out would bend the sample. */
export async function listSpotChecks(
  { db }: Store,
  actor: Actor,
  { service, cursor, limit }: SpotCheckFilter,
): Promise<SpotCheckQueue> {
  authorize(actor, "review", { service });
  const queue = unlabelled(actor, service);
  const [[{ waiting }], rows] = await Promise.all([
    db.$queryRaw<[{ waiting: number }]>`SELECT count(*)::int AS waiting ${queue}`,
    // The agent's own arguments: a reviewer's edit would give the decision away.
    db.$queryRaw<Drawn[]>`
      SELECT id, seq, "createdAt", agent, persona, coalesce("proposedArgs", args) AS args ${queue}
      ${cursor ? Prisma.sql`AND seq < ${BigInt(cursor)}` : Prisma.empty} ORDER BY seq DESC LIMIT ${limit + 1}`,
  ]);
  const page = rows.slice(0, limit);
  const items = await Promise.all(page.map((row) => blind(db, row)));
  return { waiting, items, next: rows.length > limit ? String(page.at(-1)?.seq) : null };
}
