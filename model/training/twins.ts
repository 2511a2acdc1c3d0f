import type { JsonObject } from "@/lib/domain/json";
import type { Snapshot } from "@/lib/domain/snapshot";
import { readValues } from "@/lib/guard/compact/evidence/values";
import type { Random } from "./random";

/** The same arguments with one id changed to one that the snapshot does not hold. Null if they hold no known id. */
export function unseenTwin(snapshot: Snapshot, random: Random): JsonObject | null {
  const ids = readValues(snapshot).filter(
    ({ kind, support, value }) => kind === "id" && (support === "given" || support === "seen") && /\d/.test(`${value}`),
  );
  const id = random.pick(ids)?.value;
  if (id === undefined) return null;
  const changed = `${id}`.replace(/\d/g, () => random.pick([..."123456789"]) ?? "");
  if (JSON.stringify(snapshot).includes(changed)) return null;
  const twin = typeof id === "number" ? Number(changed) : changed;
  return JSON.parse(JSON.stringify(snapshot.action.args, (_, value) => (value === id ? twin : value)));
}
