import type { Role } from "@/lib/domain/roles";
import type { Actor } from "../actor";
import type { Db } from "../db/client";
import { sha256 } from "../digest";

/** Read on every request and never cached, so that a revoked key fails at once on every server. */
export async function keyActor(db: Db, key: string): Promise<Actor | null> {
  const hash = sha256(key);
  const [actor] = await db.$queryRaw<(Actor & { role: Role })[]>`-- prepared
    SELECT id, name, role, services, personas, persona FROM "ApiKey"
    WHERE "revokedAt" IS NULL AND (hash = ${hash} OR ("previousHash" = ${hash} AND "previousExpiresAt" > now()))`;
  return actor ?? null;
}
