import type { ShownTarget, Target } from "@/lib/contract/notifications";
import type { Store } from "../app";
import type { Config } from "../config";
import { decrypt, encrypt } from "../encryption";
import { log } from "../log";

/** What may be shown stays readable, so that a destination whose key is lost can still be listed and deleted. */
type Stored = Target | { shown: ShownTarget; encrypted: string };
type Row = { target: string };

export const KEY_MISSING =
  "This destination's credentials are encrypted under a key that is not in SAYSO_ENCRYPTION_KEY. " +
  "Set that key, or delete the destination and add it again.";

/** Each field is named, so that a new credential stays hidden unless it is added here. */
function show(target: Target): ShownTarget {
  if (target.kind === "webhook") return { kind: "webhook", origin: new URL(target.url).origin };
  if (target.kind === "slack") return { kind: "slack", channel: target.channel, buttons: target.buttons };
  const { kind, host, port, security, user, from, to } = target;
  return { kind, host, port, security, user, from, to };
}

export function storedTarget({ encryptionKeys: [key] }: Config, target: Target): string {
  const whole = JSON.stringify(target);
  return key === undefined ? whole : JSON.stringify({ shown: show(target), encrypted: encrypt(key, whole) });
}

export function shownTarget(row: Row): ShownTarget {
  const stored = JSON.parse(row.target) as Stored;
  return "shown" in stored ? stored.shown : show(stored);
}

/** With its credentials, or null where no key opens them. */
export function targetOf({ encryptionKeys }: Config, row: Row): Target | null {
  const stored = JSON.parse(row.target) as Stored;
  if (!("shown" in stored)) return stored;
  const whole = encryptionKeys.map((key) => decrypt(key, stored.encrypted)).find((text) => text !== null);
  return whole === undefined ? null : (JSON.parse(whole) as Target);
}

/** The app-level token, where the destination is on and takes its clicks through Slack's Socket Mode. */
export function socketTokenOf(config: Config, row: Row & { enabled: boolean }): string | null {
  const target = row.enabled ? targetOf(config, row) : null;
  return (target?.kind === "slack" && target.buttons === "socket" && target.appToken) || null;
}

/** Brings what was stored without a key, or under an earlier one, under the present key. */
export async function encryptTargets({ config, db }: Store): Promise<void> {
  for (const row of await db.destination.findMany({ select: { id: true, target: true } })) {
    const target = targetOf(config, row);
    if (!target) log.error({ destinationId: row.id }, KEY_MISSING);
    else if (config.encryptionKeys.length > 0)
      await db.destination.updateMany({ where: row, data: { target: storedTarget(config, target) } });
  }
}
