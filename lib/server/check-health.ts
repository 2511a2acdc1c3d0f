import { SaysoError } from "@/lib/contract/errors";
import type { App } from "./app";
import { databaseNow } from "./db/client";

export async function checkHealth(app: App): Promise<{ status: "ok"; model: string | null }> {
  const [database, guard] = await Promise.all([databaseNow(app.db).catch(() => null), app.guard.ready()]);
  if (!database) throw new SaysoError("unavailable", "The database does not answer.");
  if (!guard) throw new SaysoError("unavailable", "The guard is not ready, so every action is an Ask.");
  return { status: "ok", model: app.guard.profile().model ?? null };
}
