import { newSecret } from "../digest";
import type { Db } from "./client";

/** A random value that is made once for this install, and is the same on all its servers. */
export async function installSecret(db: Db, name: string): Promise<string> {
  await db.setting.createMany({ data: { name, value: newSecret() }, skipDuplicates: true });
  return (await db.setting.findUniqueOrThrow({ where: { name } })).value;
}
